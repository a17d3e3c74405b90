format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=boosted
- graph=knn
- model=glam_paper
budget:
  trials: 30
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: as_gcn-pubmed-boosted
  race: true
val_micro_f1:
  first: 0.7753
  best: 0.7753
overrides:
- model.learning_rate=0.02273113199214668
- model.weight_decay=0.0006611958416351643
- model.hidden=32
- model.dropout=0.8994120929877782
- model.input_dropout=0.5616092057219876
- graph.k=5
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
