format: 1
tuned_for:
- dataset=citeseer
- shift=none
- features=raw
- graph=knn
- model=glam
budget:
  trials: 120
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: none
  race: true
val_micro_f1:
  first: 0.6933
  best: 0.7107
overrides:
- model.learning_rate=0.011964578566651063
- model.weight_decay=7.49922959097115e-06
- model.hidden=64
- model.dropout=0.865408402479899
- model.input_dropout=0.10461272358111949
- model.affinity_weight=0.3851952443122708
- model.affinity_weight_decay=0.0010456776750669423
- model.draw_spread=2.1538997626520713
- model.self_loop=0.36316843678327554
- model.degrees=mean
- model.crop=none
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
