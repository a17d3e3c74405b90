format: 1
tuned_for:
- dataset=acm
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
  started_from: glam-acm-none-knn-raw
val_micro_f1:
  first: 0.914
  best: 0.934
overrides:
- model.learning_rate=0.10118276232899294
- model.weight_decay=9.673072112331357e-05
- model.hidden=16
- model.dropout=0.1802497139332439
- model.input_dropout=0.12782623432341267
- model.affinity_weight=0.043128540994885715
- model.affinity_hidden=128
- model.affinity_dropout=0.05400056433448064
- model.affinity_weight_decay=0.02742135908348501
- graph.k=20
- model.warm_up=50
- graph.symmetric=true
- features.scaling=auto
