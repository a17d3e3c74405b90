format: 1
tuned_for:
- dataset=dblp
- shift=none
- features=boosted
- graph=knn
- model=glam
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: glam-dblp-none-knn-raw
val_micro_f1:
  first: 0.792
  best: 0.828
overrides:
- model.learning_rate=0.18716232615837322
- model.weight_decay=0.00010190881747081877
- model.hidden=32
- model.dropout=0.36221787338830225
- model.input_dropout=0.6519238056610981
- model.affinity_weight=0.5923041400892227
- model.affinity_hidden=256
- model.affinity_dropout=0.10538512247588193
- model.affinity_weight_decay=2.1870876920953886e-06
- graph.k=5
- model.warm_up=50
- graph.symmetric=true
- features.scaling=auto
