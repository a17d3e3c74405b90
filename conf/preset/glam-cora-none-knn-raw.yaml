format: 1
tuned_for:
- dataset=cora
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
  first: 0.674
  best: 0.724
overrides:
- model.learning_rate=0.04151037028956961
- model.weight_decay=0.004910742796468728
- model.hidden=128
- model.dropout=0.2575021322661546
- model.input_dropout=0.1980093483531265
- model.affinity_weight=0.4282953487804115
- model.affinity_weight_decay=0.00012086720530410441
- model.draw_spread=2.416155904680567
- model.self_loop=1.8503534321192476
- model.degrees=mean
- model.crop=none
- graph.k=15
- graph.symmetric=false
- features.scaling=tfidf
