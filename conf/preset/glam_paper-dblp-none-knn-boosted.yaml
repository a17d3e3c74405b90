format: 1
tuned_for:
- dataset=dblp
- shift=none
- features=boosted
- graph=knn
- model=glam_paper
budget:
  trials: 500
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
  best: 0.8193
overrides:
- model.learning_rate=0.0017510072487634488
- model.weight_decay=2.8249668742663393e-06
- model.hidden=128
- model.dropout=0.16314600627787892
- model.input_dropout=0.8371112746011018
- model.affinity_weight=0.002356808194753314
- model.affinity_hidden=64
- model.affinity_dropout=0.8075758461850396
- model.affinity_weight_decay=1.10103213068299e-05
- graph.k=10
- model.warm_up=50
- graph.symmetric=true
- features.scaling=auto
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=25
