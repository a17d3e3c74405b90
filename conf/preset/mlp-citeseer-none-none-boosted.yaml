format: 1
tuned_for:
- dataset=citeseer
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
  started_from: mlp-citeseer-none-none-raw
val_micro_f1:
  first: 0.708
  best: 0.708
overrides:
- model.hidden=128
- model.learning_rate=0.001
- model.weight_decay=0.030725804111894423
- model.dropout=0.7937439958699952
