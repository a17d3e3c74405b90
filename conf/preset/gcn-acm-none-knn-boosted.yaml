format: 1
tuned_for:
- dataset=acm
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
  started_from: gcn-acm-none-knn-boosted
  race: true
val_micro_f1:
  first: 0.9287
  best: 0.93
overrides:
- model.learning_rate=0.05104196932128061
- model.weight_decay=9.491221136969985e-06
- backbone.hidden=128
- backbone.dropout=0.1228346532517603
- backbone.input_dropout=0.6150668771968758
- graph.k=20
- graph.symmetric=true
- features.scaling=auto
