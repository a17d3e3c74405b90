format: 1
tuned_for:
- dataset=citeseer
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
  first: 0.7093
  best: 0.73
overrides:
- model.learning_rate=0.08940127632357053
- model.weight_decay=3.392732572454555e-05
- model.hidden=32
- model.dropout=0.7471546986505395
- model.input_dropout=0.4044633176767426
- model.affinity_weight=0.5222860895114351
- model.affinity_weight_decay=0.0014814195008197885
- model.draw_spread=1.7871586347733934
- model.self_loop=1.9536712997587848
- model.degrees=mean
- model.crop=none
- graph.k=5
- graph.symmetric=true
- features.scaling=auto
