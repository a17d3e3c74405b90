format: 1
tuned_for:
- dataset=cora
- shift=open_set
- features=raw
- graph=given
- model=doc
- backbone=gcn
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
  first: 0.705
  best: 0.727
overrides:
- model.learning_rate=0.08591315698733488
- model.weight_decay=0.0005447048546050842
- backbone.hidden=16
- backbone.dropout=0.8786470092986176
- backbone.input_dropout=0.005607229684130877
- features.scaling=tfidf
- model.deviations=12.157120495935624
