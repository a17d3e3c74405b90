format: 1
tuned_for:
- dataset=acm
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
  first: 0.764
  best: 0.8
overrides:
- model.ambient_weight=0.027079818006885397
- model.intrinsic_weight=3.222314945868121e-05
- graph.k=5
