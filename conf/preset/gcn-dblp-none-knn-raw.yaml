format: 1
tuned_for:
- dataset=dblp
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
  first: 0.788
  best: 0.816
overrides:
- model.learning_rate=0.012929931954212607
- model.weight_decay=0.0031478882584295913
- backbone.hidden=64
- backbone.dropout=0.7591883339699063
- backbone.input_dropout=0.07821943149611782
- graph.k=20
- graph.symmetric=true
- features.scaling=tfidf
