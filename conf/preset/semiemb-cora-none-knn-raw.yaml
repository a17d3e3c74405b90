format: 1
tuned_for:
- dataset=cora
- shift=none
- features=raw
- graph=knn
- model=semiemb
budget:
  trials: 20
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.64
  best: 0.69
overrides:
- model.hidden=64
- model.learning_rate=0.01
- model.weight_decay=1.2366718412127991e-05
- model.dropout=0.775488099382152
- model.embedding_weight=35.23380129074201
- model.layer=hidden
- graph.k=5
