format: 1
tuned_for:
- dataset=pubmed
- shift=temporal
- features=raw
- graph=given
- model=cmd
- backbone=dgi
budget:
  trials: 10
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
  experiment: srnc_temporal
val_micro_f1:
  first: 0.7573
  best: 0.7573
overrides:
- model.learning_rate=0.01
- model.weight_decay=0.0005
- backbone.hidden=128
- backbone.dropout=0.5
- backbone.input_dropout=0.0
- features.scaling=auto
- model.domain_weight=1.0
