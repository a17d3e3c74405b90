format: 1
tuned_for:
- dataset=cora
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
  started_from: as_gcn-cora-boosted
  race: true
val_micro_f1:
  first: 0.714
  best: 0.7173
overrides:
- model.learning_rate=0.08693689224375993
- model.weight_decay=9.809555686247455e-05
- model.hidden=128
- model.dropout=0.8598858053064344
- model.input_dropout=0.16569697149194715
- graph.k=20
- graph.symmetric=false
- features.scaling=auto
- model.affinity_weight=0.03262528832969827
- model.affinity_hidden=128
- model.affinity_dropout=0.3911723388883875
- model.affinity_weight_decay=3.744615741810176e-07
- model.warm_up=0
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=50
