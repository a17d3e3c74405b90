format: 1
tuned_for:
- dataset=arxiv_titles
- shift=temporal
- features=raw
- graph=given
- model=dann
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
  first: 0.6042
  best: 0.6082
overrides:
- model.learning_rate=0.012635598137381661
- model.weight_decay=0.0034732745419122297
- backbone.hidden=128
- backbone.dropout=0.11302677941745264
- backbone.input_dropout=0.1865185903243681
- features.scaling=tfidf
- model.domain_weight=0.011474992801226496
