# Searched from the authors' PubMed settings, but for their ε = 0.1: that stores every graph, at 15 times the time.
format: 1
tuned_for:
- dataset=pubmed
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
  started_from: idgl-pubmed-none-knn-raw
val_micro_f1:
  first: 0.698
  best: 0.742
overrides:
- model.tolerance=8.0e-5
- model.epsilon=0
- model.heads=6
- model.initial_weight=0.49072895103586334
- model.update_weight=0.46704631774158745
- model.smoothness=0.3829539282401578
- model.degree=0.05184179878729433
- model.sparsity=0.08904015047286658
- graph.k=15
