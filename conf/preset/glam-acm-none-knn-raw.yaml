format: 1
tuned_for:
- dataset=acm
- shift=none
- features=raw
- graph=knn
- model=glam
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.882
  best: 0.928
overrides:
- model.learning_rate=0.027894825032099
- model.weight_decay=0.0004750011942958572
- model.hidden=128
- model.dropout=0.3533162825776525
- model.input_dropout=0.118469285034627
- model.affinity_weight=0.03870030892747728
- model.affinity_hidden=128
- model.affinity_dropout=0.03485562010411604
- model.affinity_weight_decay=0.001087431255879293
- graph.k=20
- model.warm_up=50
- graph.symmetric=true
- features.scaling=tfidf
