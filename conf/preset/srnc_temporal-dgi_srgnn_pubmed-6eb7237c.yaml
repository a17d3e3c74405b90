format: 1
tuned_for:
- dataset=pubmed
- shift=temporal
- features=raw
- graph=given
- model=srgnn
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
  first: 0.7236
  best: 0.727
overrides:
- model.learning_rate=0.012635598137381661
- model.weight_decay=0.0034732745419122297
- backbone.hidden=128
- backbone.dropout=0.11302677941745264
- backbone.input_dropout=0.1865185903243681
- features.scaling=tfidf
- model.domain_weight=0.011857878524035043
- model.least_weight=0.4568332243947111
- model.most_weight=6.991266824263046
