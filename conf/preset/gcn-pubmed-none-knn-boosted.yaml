format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=boosted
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
  started_from: gcn-pubmed-none-knn-boosted
  race: true
val_micro_f1:
  first: 0.77
  best: 0.772
overrides:
- model.learning_rate=0.019781571885419166
- model.weight_decay=0.002686821500965597
- backbone.hidden=32
- backbone.dropout=0.2246704060606008
- backbone.input_dropout=0.49778002891557765
- graph.k=5
- graph.symmetric=true
- features.scaling=auto
