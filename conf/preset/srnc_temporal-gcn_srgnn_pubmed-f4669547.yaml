format: 1
tuned_for:
- dataset=pubmed
- shift=temporal
- features=raw
- graph=given
- model=srgnn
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
  first: 0.7947
  best: 0.8065
overrides:
- model.learning_rate=0.061054868876279894
- model.weight_decay=4.5698192893558394e-05
- backbone.hidden=16
- backbone.dropout=0.47683562597353946
- backbone.input_dropout=0.3769266857009889
- features.scaling=tfidf
- model.domain_weight=0.12171089028369997
- model.least_weight=0.7358821063486902
- model.most_weight=4.720422924833402
