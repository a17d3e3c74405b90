format: 1
tuned_for:
- dataset=pubmed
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
  first: 0.633
  best: 0.642
overrides:
- model.learning_rate=0.006824078427098834
- model.weight_decay=0.003995972283135063
- backbone.hidden=32
- backbone.dropout=0.1676341902399038
- backbone.input_dropout=0.31100465433874297
- features.scaling=tfidf
- model.deviations=2.7820264472066727
