format: 1
tuned_for:
- dataset=dblp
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
  started_from: manireg-dblp-none-knn-raw
val_micro_f1:
  first: 0.786
  best: 0.806
overrides:
- model.ambient_weight=0.0008586143639413336
- model.intrinsic_weight=0.001305076212226064
- graph.k=15
