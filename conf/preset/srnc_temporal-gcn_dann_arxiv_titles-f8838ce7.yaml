format: 1
tuned_for:
- dataset=arxiv_titles
- shift=temporal
- features=raw
- graph=given
- model=dann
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
  first: 0.6738
  best: 0.6765
overrides:
- model.learning_rate=0.061054868876279894
- model.weight_decay=4.5698192893558394e-05
- backbone.hidden=16
- backbone.dropout=0.47683562597353946
- backbone.input_dropout=0.3769266857009889
- features.scaling=tfidf
- model.domain_weight=0.07521125789164886
