format: 1
tuned_for:
- dataset=pubmed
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
  first: 0.648
  best: 0.675
overrides:
- backbone.encoder_seed=0
- model.learning_rate=0.08591315698733488
- model.weight_decay=0.0005447048546050842
- backbone.hidden=16
- backbone.dropout=0.8786470092986176
- backbone.input_dropout=0.005607229684130877
- features.scaling=tfidf
