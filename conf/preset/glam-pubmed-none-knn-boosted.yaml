format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=boosted
- graph=knn
- model=glam
budget:
  trials: 25
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: glam-pubmed-none-knn-raw
val_micro_f1:
  first: 0.726
  best: 0.754
overrides:
- model.learning_rate=0.030850236617289497
- model.weight_decay=0.040554287165718274
- model.hidden=64
- model.dropout=0.06349477635411865
- model.input_dropout=0.49999680543916525
- model.affinity_weight=0.9887558956507165
- model.affinity_hidden=256
- model.affinity_dropout=0.29146261576352755
- model.affinity_weight_decay=0.00225295858676494
- graph.k=5
- model.warm_up=0
- graph.symmetric=true
- features.scaling=auto
