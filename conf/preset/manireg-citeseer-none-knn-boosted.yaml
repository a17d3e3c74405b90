format: 1
tuned_for:
- dataset=citeseer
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
  started_from: manireg-citeseer-none-knn-raw
val_micro_f1:
  first: 0.684
  best: 0.714
overrides:
- model.ambient_weight=0.0014122740779029918
- model.intrinsic_weight=0.0005420057725393465
- graph.k=5
