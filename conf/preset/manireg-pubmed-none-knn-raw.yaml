format: 1
tuned_for:
- dataset=pubmed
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
  first: 0.658
  best: 0.742
overrides:
- model.ambient_weight=0.11047579574451168
- model.intrinsic_weight=0.015454748988820311
- graph.k=15
