format: 1
tuned_for:
- dataset=acm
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
  first: 0.9193
  best: 0.928
overrides:
- model.learning_rate=0.008889681484276782
- model.weight_decay=0.00020622484275066867
- model.hidden=128
- model.dropout=0.8532958253841126
- model.input_dropout=0.023345535397915798
- model.affinity_weight=0.03874135729393486
- model.affinity_weight_decay=0.00013741497682873214
- model.draw_spread=0.18078664026275817
- model.self_loop=0.1768742541306061
- model.degrees=received
- model.crop=none
- graph.k=20
- graph.symmetric=true
- features.scaling=auto
