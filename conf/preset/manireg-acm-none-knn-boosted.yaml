format: 1
tuned_for:
- dataset=acm
- shift=none
- features=boosted
- graph=knn
- model=manireg
budget:
  trials: 20
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: manireg-acm-none-knn-raw
val_micro_f1:
  first: 0.864
  best: 0.912
overrides:
- model.ambient_weight=3.42103900336827e-05
- model.intrinsic_weight=2.880259022108664
- graph.k=15
