format: 1
tuned_for:
- dataset=pubmed
- shift=open_set
- features=raw
- graph=given
- model=dgi
- backbone=dgi
- shift.oracle=true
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
  first: 0.824
  best: 0.835
overrides:
- backbone.encoder_seed=0
- model.learning_rate=0.0074471449040830725
- model.weight_decay=1.3478177116802714e-06
- backbone.hidden=16
- backbone.dropout=0.18418377063405825
- backbone.input_dropout=0.5573438697155974
- features.scaling=auto
