format: 1
tuned_for:
- dataset=cora
- shift=none
- features=boosted
- graph=knn
- model=gcn
- backbone=gcn
budget:
  trials: 500
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: gcn-cora-none-knn-boosted
  race: true
val_micro_f1:
  first: 0.724
  best: 0.724
overrides:
- model.learning_rate=0.08693689224375993
- model.weight_decay=9.809555686247455e-05
- backbone.hidden=128
- backbone.dropout=0.8598858053064344
- backbone.input_dropout=0.16569697149194715
- graph.k=20
- graph.symmetric=false
- features.scaling=auto
