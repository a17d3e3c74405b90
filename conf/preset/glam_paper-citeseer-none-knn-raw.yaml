format: 1
tuned_for:
- dataset=citeseer
- shift=none
- features=raw
- graph=knn
- model=glam_paper
budget:
  trials: 60
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: as_gcn-citeseer-raw
  race: true
val_micro_f1:
  first: 0.7047
  best: 0.7047
overrides:
- model.learning_rate=0.019706973962889354
- model.weight_decay=0.007911004689233994
- model.hidden=16
- model.dropout=0.7255267155640541
- model.input_dropout=0.2998972386028669
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
- model.affinity_weight=0
- model.affinity_hidden=64
- model.affinity_dropout=0.5
- model.affinity_weight_decay=1e-05
- model.warm_up=50
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=50
