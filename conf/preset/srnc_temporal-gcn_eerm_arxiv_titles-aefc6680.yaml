format: 1
tuned_for:
- dataset=arxiv_titles
- shift=temporal
- features=raw
- graph=given
- model=eerm
- backbone=gcn
budget:
  trials: 10
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
  experiment: srnc_temporal
val_micro_f1:
  first: 0.678
  best: 0.678
overrides:
- model.learning_rate=0.01
- model.weight_decay=0.0005
- backbone.hidden=128
- backbone.dropout=0.5
- backbone.input_dropout=0.0
- features.scaling=auto
- model.environments=3
- model.mean_weight=1.0
- model.edits=1
- model.editor_learning_rate=0.01
