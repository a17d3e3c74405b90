format: 1
tuned_for:
- dataset=acm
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
  started_from: gcn-acm-none-knn-raw
  race: true
val_micro_f1:
  first: 0.9247
  best: 0.9273
overrides:
- model.learning_rate=0.09248835514378949
- model.weight_decay=0.0001729550881761566
- backbone.hidden=64
- backbone.dropout=0.811856886846001
- backbone.input_dropout=0.0933576428104636
- graph.k=15
- graph.symmetric=false
- features.scaling=tfidf
