format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=raw
- graph=knn
- model=glam
budget:
  trials: 50
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: none
  race: true
val_micro_f1:
  first: 0.7193
  best: 0.7393
overrides:
- model.learning_rate=0.022634548014604024
- model.weight_decay=0.0044470341268929795
- model.hidden=32
- model.dropout=0.26431149028127976
- model.input_dropout=0.42785799907569166
- model.affinity_weight=0.8783233161952477
- model.affinity_weight_decay=0.0004235199079479634
- model.draw_spread=0.053330971108839324
- model.self_loop=0.2096120580062714
- model.degrees=mean
- model.crop=none
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
