format: 1
tuned_for:
- dataset=dblp
- shift=none
- features=boosted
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
  started_from: as_gcn-dblp-boosted
  race: true
val_micro_f1:
  first: 0.816
  best: 0.816
overrides:
- model.learning_rate=0.0010175021137036131
- model.weight_decay=1.0553524853400215e-06
- model.hidden=128
- model.dropout=0.1329656105216438
- model.input_dropout=0.6944960112299146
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
