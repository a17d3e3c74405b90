format: 1
tuned_for:
- dataset=citeseer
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
  started_from: gcn-citeseer-none-knn-boosted
  race: true
val_micro_f1:
  first: 0.736
  best: 0.7367
overrides:
- model.learning_rate=0.07919585921889156
- model.weight_decay=0.005553268885804519
- backbone.hidden=64
- backbone.dropout=0.723359299549563
- backbone.input_dropout=0.0029755665382640226
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
