format: 1
tuned_for:
- dataset=cora
- shift=none
- features=raw
- graph=knn
- model=idgl
budget:
  trials: 6
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.702
  best: 0.746
overrides:
- model.epsilon=0
- model.heads=4
- model.initial_weight=0.6581830596778167
- model.update_weight=0.22965369734822583
- model.smoothness=0.4881372273881209
- model.degree=0.0006230255204589864
- model.sparsity=0.07589470871503319
- graph.k=20
