format: 1
tuned_for:
- dataset=dblp
- shift=none
- features=raw
- graph=knn
- model=manireg
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: manireg-dblp-none-knn-raw
val_micro_f1:
  first: 0.646
  best: 0.652
overrides:
- model.ambient_weight=0.06104891126513502
- model.intrinsic_weight=8.64012034747243
- graph.k=5
