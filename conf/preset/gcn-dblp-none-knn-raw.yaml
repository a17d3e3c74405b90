format: 1
tuned_for:
- dataset=dblp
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
  started_from: gcn-dblp-none-knn-raw
  race: true
val_micro_f1:
  first: 0.8127
  best: 0.8147
overrides:
- model.learning_rate=0.02998026531305125
- model.weight_decay=0.004073437264769185
- backbone.hidden=64
- backbone.dropout=0.8762882389694829
- backbone.input_dropout=0.17346656396840882
- graph.k=20
- graph.symmetric=true
- features.scaling=tfidf
