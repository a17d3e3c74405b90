format: 1
tuned_for:
- dataset=cora
- shift=open_set
- features=raw
- graph=given
- model=doc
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
  first: 0.721
  best: 0.721
overrides:
- backbone.encoder_seed=0
- model.learning_rate=0.01
- model.weight_decay=0.0005
- backbone.hidden=128
- backbone.dropout=0.5
- backbone.input_dropout=0.0
- features.scaling=auto
- model.deviations=3.0
