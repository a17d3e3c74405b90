format: 1
tuned_for:
- dataset=acm
- shift=none
- features=raw
- graph=knn
- model=gcn
- backbone=gcn
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.892
  best: 0.928
overrides:
- model.learning_rate=0.04311240100830392
- model.weight_decay=9.518360700012845e-05
- backbone.hidden=16
- backbone.dropout=0.670566074000535
- backbone.input_dropout=0.048373663956789145
- graph.k=15
- graph.symmetric=false
- features.scaling=tfidf
