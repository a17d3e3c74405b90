format: 1
tuned_for:
- dataset=csv
- shift=none
- features=raw
- graph=knn
- model=gcn
- backbone=gcn
- dataset.nodes=numbers.csv
budget:
  trials: 2
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
  experiment: mine
val_micro_f1:
  first: 1.0
  best: 1.0
overrides:
- model.epochs=10
- model.learning_rate=0.01
- model.weight_decay=0.0005
- backbone.hidden=128
- backbone.dropout=0.5
- backbone.input_dropout=0.0
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
