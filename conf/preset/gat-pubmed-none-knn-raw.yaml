format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=raw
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
  first: 0.676
  best: 0.694
overrides:
- model.learning_rate=0.08591315698733488
- model.weight_decay=0.0005447048546050842
- model.hidden=16
- model.dropout=0.8786470092986176
- model.input_dropout=0.005607229684130877
- model.attention_dropout=0.22768412614509956
- graph.k=20
- graph.symmetric=true
- features.scaling=auto
