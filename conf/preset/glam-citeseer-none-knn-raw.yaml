format: 1
tuned_for:
- dataset=citeseer
- shift=none
- features=raw
- graph=knn
- model=glam
budget:
  trials: 60
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.69
  best: 0.72
overrides:
- model.learning_rate=0.036205287682075045
- model.weight_decay=0.0014856552026453512
- model.hidden=64
- model.dropout=0.8411242009138443
- model.input_dropout=0.3761961238009516
- model.affinity_weight=0.2919262394939196
- model.affinity_hidden=256
- model.affinity_dropout=0.8971851246640883
- model.affinity_weight_decay=0.00012679866665794953
- graph.k=10
- model.warm_up=0
- graph.symmetric=true
- features.scaling=auto
