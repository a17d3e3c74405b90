format: 1
tuned_for:
- dataset=dblp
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
  first: 0.786
  best: 0.82
overrides:
- model.learning_rate=0.02020609053797114
- model.weight_decay=0.0009107007565883734
- model.hidden=32
- model.dropout=0.8564474156676802
- model.input_dropout=0.23658272340620387
- model.affinity_weight=0.02294472579382985
- model.affinity_hidden=32
- model.affinity_dropout=0.15494786323940446
- model.affinity_weight_decay=2.4905315770020628e-05
- graph.k=20
- model.warm_up=50
- graph.symmetric=true
- features.scaling=tfidf
