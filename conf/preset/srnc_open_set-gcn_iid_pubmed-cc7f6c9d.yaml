format: 1
tuned_for:
- dataset=pubmed
- shift=open_set
- features=raw
- graph=given
- model=gcn
- backbone=gcn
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
  first: 0.796
  best: 0.813
overrides:
- model.learning_rate=0.0027796258518939373
- model.weight_decay=0.02257675556068159
- backbone.hidden=32
- backbone.dropout=0.689317070832284
- backbone.input_dropout=0.4665761890856489
- features.scaling=auto
