format: 1
tuned_for:
- dataset=acm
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
  started_from: semiemb-acm-none-knn-raw
val_micro_f1:
  first: 0.898
  best: 0.904
overrides:
- model.hidden=64
- model.learning_rate=0.01
- model.weight_decay=2.5420566787211746e-05
- model.dropout=0.002592722073796662
- model.embedding_weight=0.5261065998716173
- model.layer=output
- graph.k=10
