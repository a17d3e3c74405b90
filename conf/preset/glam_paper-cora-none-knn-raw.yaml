format: 1
tuned_for:
- dataset=cora
- shift=none
- features=raw
- graph=knn
- model=glam_paper
budget:
  trials: 501
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: as_gcn-cora-raw
  race: true
val_micro_f1:
  first: 0.7207
  best: 0.7273
overrides:
- model.learning_rate=0.035655331041179045
- model.weight_decay=0.002479386700230954
- model.hidden=32
- model.dropout=0.8767572445665177
- model.input_dropout=0.31655337229521807
- model.affinity_weight=0.01264574959237493
- model.affinity_hidden=64
- model.affinity_dropout=0.4710924983957002
- model.affinity_weight_decay=1.5073873981045275e-05
- graph.k=20
- model.warm_up=50
- graph.symmetric=false
- features.scaling=tfidf
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=25
