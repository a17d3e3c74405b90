format: 1
tuned_for:
- dataset=cora
- shift=none
- features=boosted
- graph=knn
- model=glam
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: glam-cora-none-knn-raw
val_micro_f1:
  first: 0.674
  best: 0.708
overrides:
- model.learning_rate=0.13471518622461673
- model.weight_decay=0.000502670883452906
- model.hidden=128
- model.dropout=0.02729953649289029
- model.input_dropout=0.4664533155672967
- model.affinity_weight=0.38229906837038996
- model.affinity_hidden=256
- model.affinity_dropout=1.4970515735152068e-05
- model.affinity_weight_decay=4.443396500058156e-05
- graph.k=5
- model.warm_up=50
- graph.symmetric=true
- features.scaling=tfidf
