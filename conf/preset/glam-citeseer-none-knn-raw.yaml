format: 1
tuned_for:
- dataset=citeseer
- shift=none
- features=raw
- graph=knn
- model=glam
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.69
  best: 0.716
overrides:
- model.learning_rate=0.04527394858882163
- model.weight_decay=0.0001310417463399727
- model.hidden=64
- model.dropout=0.8980146108497715
- model.input_dropout=0.22269067756097644
- model.affinity_weight=0.049751878231951596
- model.affinity_hidden=256
- model.affinity_dropout=0.4464072026178561
- model.affinity_weight_decay=0.008237717567039258
- graph.k=10
- model.warm_up=0
- graph.symmetric=true
- features.scaling=auto
