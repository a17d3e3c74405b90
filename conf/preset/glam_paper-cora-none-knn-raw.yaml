format: 1
tuned_for:
- dataset=cora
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
  started_from: as_gcn-cora-raw
  race: true
val_micro_f1:
  first: 0.7213
  best: 0.724
overrides:
- model.learning_rate=0.023696490680065043
- model.weight_decay=0.0035552513975587066
- model.hidden=32
- model.dropout=0.804514495017673
- model.input_dropout=0.3622708255482153
- graph.k=20
- graph.symmetric=false
- features.scaling=tfidf
- model.affinity_weight=0.04270481824189709
- model.affinity_hidden=64
- model.affinity_dropout=0.493497118870412
- model.affinity_weight_decay=0.05077373663819352
- model.warm_up=50
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=50
