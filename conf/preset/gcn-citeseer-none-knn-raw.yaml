format: 1
tuned_for:
- dataset=citeseer
- shift=none
- features=raw
- graph=knn
- model=gcn
- backbone=gcn
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.702
  best: 0.712
overrides:
- model.learning_rate=0.019706973962889354
- model.weight_decay=0.007911004689233994
- backbone.hidden=16
- backbone.dropout=0.7255267155640541
- backbone.input_dropout=0.2998972386028669
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
