format: 1
tuned_for:
- dataset=acm
- shift=none
- features=boosted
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
  first: 0.926
  best: 0.932
overrides:
- model.epsilon=0
- model.heads=4
- model.initial_weight=0.4362942416699912
- model.update_weight=0.29820089260232446
- model.smoothness=0.10232431701892125
- model.degree=0.061927096635066375
- model.sparsity=0.08989640210235694
- graph.k=10
