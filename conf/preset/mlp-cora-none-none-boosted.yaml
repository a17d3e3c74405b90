format: 1
tuned_for:
- dataset=cora
- shift=none
- features=boosted
- graph=none
- model=mlp
budget:
  trials: 20
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: mlp-cora-none-none-raw
val_micro_f1:
  first: 0.688
  best: 0.702
overrides:
- model.hidden=64
- model.learning_rate=0.01
- model.weight_decay=0.006578120015992222
- model.dropout=0.05636789090135864
