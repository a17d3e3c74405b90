format: 1
tuned_for:
- dataset=cora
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
  first: 0.584
  best: 0.618
overrides:
- model.hidden=64
- model.learning_rate=0.1
- model.weight_decay=0.008691578016622481
- model.dropout=0.16068295463584414
