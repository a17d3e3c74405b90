format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=raw
- graph=knn
- model=gcn
- backbone=gcn
budget:
  trials: 200
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: gcn-pubmed-none-knn-raw
  race: true
val_micro_f1:
  first: 0.696
  best: 0.7093
overrides:
- model.learning_rate=0.0064002183340024065
- model.weight_decay=0.0012637885372864931
- backbone.hidden=32
- backbone.dropout=0.89767776361847
- backbone.input_dropout=0.5519911046353314
- graph.k=5
- graph.symmetric=true
- features.scaling=auto
