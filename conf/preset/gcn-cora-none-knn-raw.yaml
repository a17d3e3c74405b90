format: 1
tuned_for:
- dataset=cora
- shift=none
- features=raw
- graph=knn
- model=gcn
- backbone=gcn
budget:
  trials: 500
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: gcn-cora-none-knn-raw
  race: true
val_micro_f1:
  first: 0.7233
  best: 0.728
overrides:
- model.learning_rate=0.02624833365373763
- model.weight_decay=0.0023288876415003615
- backbone.hidden=32
- backbone.dropout=0.8410611210382251
- backbone.input_dropout=0.41861649873715495
- graph.k=20
- graph.symmetric=false
- features.scaling=tfidf
