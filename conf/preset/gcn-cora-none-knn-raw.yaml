format: 1
tuned_for:
- dataset=cora
- shift=none
- features=raw
- graph=knn
- model=gcn
- backbone=gcn
budget:
  trials: 60
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.666
  best: 0.724
overrides:
- model.learning_rate=0.007132636581143851
- model.weight_decay=0.003324204251332202
- backbone.hidden=32
- backbone.dropout=0.806291492864176
- backbone.input_dropout=0.5433562133467217
- graph.k=20
- graph.symmetric=false
- features.scaling=tfidf
