format: 1
tuned_for:
- dataset=acm
- shift=none
- features=raw
- graph=none
- model=mlp
budget:
  trials: 20
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.802
  best: 0.816
overrides:
- model.hidden=64
- model.learning_rate=0.01
- model.weight_decay=4.5528463098419274e-05
- model.dropout=0.7594059927315271
