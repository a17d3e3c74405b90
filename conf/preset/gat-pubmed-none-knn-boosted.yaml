format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=boosted
- graph=knn
- model=gat
budget:
  trials: 6
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.752
  best: 0.756
overrides:
- model.learning_rate=0.006824078427098834
- model.weight_decay=0.003995972283135063
- model.hidden=32
- model.dropout=0.1676341902399038
- model.input_dropout=0.31100465433874297
- model.attention_dropout=0.35709072680760295
- graph.k=15
- graph.symmetric=true
- features.scaling=auto
