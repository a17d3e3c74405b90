format: 1
tuned_for:
- dataset=dblp
- shift=none
- features=boosted
- graph=knn
- model=semiemb
budget:
  trials: 20
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: semiemb-dblp-none-knn-raw
val_micro_f1:
  first: 0.806
  best: 0.822
overrides:
- model.hidden=64
- model.learning_rate=0.01
- model.weight_decay=0.00032118044594843547
- model.dropout=0.08110983759542156
- model.embedding_weight=1.2627093251213129e-05
- model.layer=hidden
- graph.k=5
