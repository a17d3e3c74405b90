format: 1
tuned_for:
- dataset=acm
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
  first: 0.866
  best: 0.886
overrides:
- model.hidden=64
- model.learning_rate=0.01
- model.weight_decay=2.0733417626893093e-06
- model.dropout=0.059697943566964895
- model.embedding_weight=6.682816375543324
- model.layer=output
- graph.k=10
