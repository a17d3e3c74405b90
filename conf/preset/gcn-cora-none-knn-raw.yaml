format: 1
tuned_for:
- dataset=cora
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
  first: 0.666
  best: 0.732
overrides:
- model.learning_rate=0.023696490680065043
- model.weight_decay=0.0035552513975587066
- backbone.hidden=32
- backbone.dropout=0.804514495017673
- backbone.input_dropout=0.3622708255482153
- graph.k=20
- graph.symmetric=false
- features.scaling=tfidf
