format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=raw
- graph=knn
- model=glam_paper
budget:
  trials: 201
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: as_gcn-pubmed-raw
  race: true
val_micro_f1:
  first: 0.6993
  best: 0.7427
overrides:
- model.learning_rate=0.0351017482920449
- model.weight_decay=5.031135846651965e-06
- model.hidden=32
- model.dropout=0.650051745116373
- model.input_dropout=0.008398037080642157
- model.affinity_weight=0.8094623006382469
- model.affinity_hidden=32
- model.affinity_dropout=0.018068636659438655
- model.affinity_weight_decay=0.00575776852489805
- graph.k=20
- model.warm_up=50
- graph.symmetric=true
- features.scaling=auto
- model.crop=incoming
- model.average_knn=true
- model.degrees=sent
- model.patience=25
