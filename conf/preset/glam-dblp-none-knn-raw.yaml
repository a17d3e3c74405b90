format: 1
tuned_for:
- dataset=dblp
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
  first: 0.7833
  best: 0.812
overrides:
- model.learning_rate=0.006141721273484494
- model.weight_decay=2.8053975825476756e-05
- model.hidden=64
- model.dropout=0.8800403103944059
- model.input_dropout=0.05057561336816313
- model.affinity_weight=0.2521768319280328
- model.affinity_weight_decay=0.00021295580767124645
- model.draw_spread=1.7912410563867622
- model.self_loop=0.07208246566693133
- model.degrees=mean
- model.crop=none
- graph.k=20
- graph.symmetric=true
- features.scaling=auto
