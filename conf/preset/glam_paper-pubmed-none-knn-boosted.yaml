format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=boosted
- graph=knn
- model=glam_paper
budget:
  trials: 200
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: as_gcn-pubmed-boosted
  race: true
val_micro_f1:
  first: 0.7753
  best: 0.7773
overrides:
- model.learning_rate=0.01289832105868006
- model.weight_decay=0.0004568857039287424
- model.hidden=32
- model.dropout=0.8432380130158861
- model.input_dropout=0.4518205322398575
- model.affinity_weight=0.01015842561327351
- model.affinity_hidden=64
- model.affinity_dropout=0.45076548807795325
- model.affinity_weight_decay=6.149892441808009e-06
- graph.k=5
- model.warm_up=50
- graph.symmetric=true
- features.scaling=auto
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=25
