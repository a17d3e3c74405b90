format: 1
tuned_for:
- dataset=cora
- shift=none
- features=raw
- graph=knn
- model=manireg
budget:
  trials: 20
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.586
  best: 0.586
overrides:
- model.ambient_weight=0.01
- model.intrinsic_weight=10.0
- graph.k=10
