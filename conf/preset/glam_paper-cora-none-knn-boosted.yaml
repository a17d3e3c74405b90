format: 1
tuned_for:
- dataset=cora
- shift=none
- features=boosted
- graph=knn
- model=glam_paper
budget:
  trials: 500
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: as_gcn-cora-boosted
  race: true
val_micro_f1:
  first: 0.7173
  best: 0.7207
overrides:
- model.learning_rate=0.08098486385646467
- model.weight_decay=8.854519571628277e-06
- model.hidden=128
- model.dropout=0.7883579669731069
- model.input_dropout=0.12713455559167475
- model.affinity_weight=0.12727464045345016
- model.affinity_hidden=64
- model.affinity_dropout=0.3729999935937641
- model.affinity_weight_decay=3.861149631332142e-06
- graph.k=20
- model.warm_up=50
- graph.symmetric=false
- features.scaling=auto
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=25
