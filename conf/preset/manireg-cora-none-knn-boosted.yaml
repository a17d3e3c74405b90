format: 1
tuned_for:
- dataset=cora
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
  started_from: manireg-cora-none-knn-raw
val_micro_f1:
  first: 0.654
  best: 0.68
overrides:
- model.ambient_weight=0.0006506004001036104
- model.intrinsic_weight=0.0007730515730250009
- graph.k=10
