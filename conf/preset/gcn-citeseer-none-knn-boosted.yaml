format: 1
tuned_for:
- dataset=citeseer
- shift=none
- features=boosted
- graph=knn
- model=gcn
- backbone=gcn
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: gcn-citeseer-none-knn-raw
val_micro_f1:
  first: 0.726
  best: 0.738
overrides:
- model.learning_rate=0.033088419442873586
- model.weight_decay=0.008325939599866527
- backbone.hidden=16
- backbone.dropout=0.6583208394820028
- backbone.input_dropout=0.3267743199385226
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
