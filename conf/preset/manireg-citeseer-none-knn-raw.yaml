format: 1
tuned_for:
- dataset=citeseer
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
  first: 0.584
  best: 0.6
overrides:
- model.ambient_weight=0.07171092392918435
- model.intrinsic_weight=0.9058050932065906
- graph.k=20
