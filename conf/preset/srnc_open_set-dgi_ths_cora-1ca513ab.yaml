format: 1
tuned_for:
- dataset=cora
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
  first: 0.722
  best: 0.737
overrides:
- backbone.encoder_seed=0
- model.learning_rate=0.012635598137381661
- model.weight_decay=0.0034732745419122297
- backbone.hidden=128
- backbone.dropout=0.11302677941745264
- backbone.input_dropout=0.1865185903243681
- features.scaling=tfidf
