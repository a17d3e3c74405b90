format: 1
tuned_for:
- dataset=dblp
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
  started_from: gcn-dblp-none-knn-boosted
  race: true
val_micro_f1:
  first: 0.8173
  best: 0.8213
overrides:
- model.learning_rate=0.0022361313537855223
- model.weight_decay=3.873836751172947e-06
- backbone.hidden=128
- backbone.dropout=0.7481334858079818
- backbone.input_dropout=0.6853790641093737
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
