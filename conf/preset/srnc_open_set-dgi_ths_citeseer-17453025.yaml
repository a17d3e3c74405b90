format: 1
tuned_for:
- dataset=citeseer
- shift=open_set
- features=raw
- graph=given
- model=ths
- backbone=dgi
budget:
  trials: 10
  failed: 0
  seeds:
  - 1000
  - 1001
  sampler: TPE
  started_from: none
  experiment: srnc_open_set
val_micro_f1:
  first: 0.6
  best: 0.685
overrides:
- backbone.encoder_seed=0
- model.learning_rate=0.055828865879782
- model.weight_decay=0.06961507800412925
- backbone.hidden=16
- backbone.dropout=0.38742193646324147
- backbone.input_dropout=0.36211622403362836
- features.scaling=auto
