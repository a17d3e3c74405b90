format: 1
tuned_for:
- dataset=acm
- shift=none
- features=boosted
- graph=knn
- model=gcn
- backbone=gcn
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: gcn-acm-none-knn-raw
val_micro_f1:
  first: 0.914
  best: 0.93
overrides:
- model.learning_rate=0.07898312847933624
- model.weight_decay=4.146548697004424e-05
- backbone.hidden=16
- backbone.dropout=0.04586656663647937
- backbone.input_dropout=0.08370972438462555
- graph.k=20
- graph.symmetric=true
- features.scaling=auto
