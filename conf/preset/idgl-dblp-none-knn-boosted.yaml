format: 1
tuned_for:
- dataset=dblp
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
  first: 0.814
  best: 0.814
overrides:
- model.epsilon=0
- model.heads=4
- model.initial_weight=0.8
- model.update_weight=0.1
- model.smoothness=0.2
- model.degree=0.0
- model.sparsity=0.0
- graph.k=10
