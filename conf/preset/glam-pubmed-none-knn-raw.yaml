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
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.66
  best: 0.744
overrides:
- model.learning_rate=0.004796829399137002
- model.weight_decay=0.0540884073091244
- model.hidden=64
- model.dropout=0.27341059358282294
- model.input_dropout=0.07242223860188879
- model.affinity_weight=0.9562726027985441
- model.affinity_hidden=256
- model.affinity_dropout=0.19769102891018595
- model.affinity_weight_decay=0.0031691521518327523
- graph.k=5
- model.warm_up=0
- graph.symmetric=true
- features.scaling=auto
