format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=raw
- graph=knn
- model=gcn
- backbone=gcn
budget:
  trials: 50
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.68
  best: 0.704
overrides:
- model.learning_rate=0.0351017482920449
- model.weight_decay=5.031135846651965e-06
- backbone.hidden=32
- backbone.dropout=0.650051745116373
- backbone.input_dropout=0.008398037080642157
- graph.k=20
- graph.symmetric=true
- features.scaling=auto
