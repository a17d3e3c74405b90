format: 1
tuned_for:
- dataset=pubmed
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
  started_from: manireg-pubmed-none-knn-raw
val_micro_f1:
  first: 0.664
  best: 0.762
overrides:
- model.ambient_weight=0.00022515982757387873
- model.intrinsic_weight=7.283551977109977e-05
- graph.k=10
