format: 1
tuned_for:
- dataset=acm
- shift=none
- features=boosted
- graph=knn
- model=glam_paper
budget:
  trials: 501
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: as_gcn-acm-boosted
  race: true
val_micro_f1:
  first: 0.9273
  best: 0.9313
overrides:
- model.learning_rate=0.05690844473735322
- model.weight_decay=1.4308232022154159e-05
- model.hidden=128
- model.dropout=0.306917699149598
- model.input_dropout=0.003792967950604265
- model.affinity_weight=0.20080102899281424
- model.affinity_hidden=64
- model.affinity_dropout=0.7967224032426206
- model.affinity_weight_decay=1.349327521955861e-06
- graph.k=20
- model.warm_up=50
- graph.symmetric=true
- features.scaling=auto
- model.crop=outgoing
- model.average_knn=false
- model.degrees=sent
- model.patience=50
