format: 1
tuned_for:
- dataset=citeseer
- shift=none
- features=raw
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
  started_from: gcn-citeseer-none-knn-raw
  race: true
val_micro_f1:
  first: 0.7047
  best: 0.712
overrides:
- model.learning_rate=0.03994868357581653
- model.weight_decay=0.006940155098709344
- backbone.hidden=16
- backbone.dropout=0.664300813851969
- backbone.input_dropout=0.5016087252028756
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
