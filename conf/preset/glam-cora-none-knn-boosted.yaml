format: 1
tuned_for:
- dataset=cora
- shift=none
- features=boosted
- graph=knn
- model=glam
budget:
  trials: 180
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: none
  race: true
val_micro_f1:
  first: 0.7
  best: 0.7167
overrides:
- model.learning_rate=0.12230315682555505
- model.weight_decay=0.0010104081153063356
- model.hidden=64
- model.dropout=0.2831056929906761
- model.input_dropout=0.593542193013532
- model.affinity_weight=0.7932239030918223
- model.affinity_weight_decay=0.0019231374980915705
- model.draw_spread=0.02218773390906964
- model.self_loop=0.191103377168046
- model.degrees=mean
- model.crop=none
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
