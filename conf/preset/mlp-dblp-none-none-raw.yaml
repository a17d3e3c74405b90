format: 1
tuned_for:
- dataset=dblp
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
  first: 0.676
  best: 0.7
overrides:
- model.hidden=32
- model.learning_rate=0.01
- model.weight_decay=1.2393840888293695e-05
- model.dropout=0.6881239044833148
