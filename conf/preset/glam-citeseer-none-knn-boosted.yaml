format: 1
tuned_for:
- dataset=citeseer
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
  started_from: glam-citeseer-none-knn-raw
val_micro_f1:
  first: 0.7
  best: 0.734
overrides:
- model.learning_rate=0.07426356984672938
- model.weight_decay=0.004211199840994716
- model.hidden=32
- model.dropout=0.8593853323604518
- model.input_dropout=0.10667472003164295
- model.affinity_weight=0.0020072063726401038
- model.affinity_hidden=256
- model.affinity_dropout=0.15394957083986685
- model.affinity_weight_decay=0.00041039687715614497
- graph.k=10
- model.warm_up=50
- graph.symmetric=true
- features.scaling=auto
