format: 1
tuned_for:
- dataset=pubmed
- shift=temporal
- features=raw
- graph=given
- model=uda_gcn
budget:
  trials: 10
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
  experiment: srnc_temporal
val_micro_f1:
  first: 0.8182
  best: 0.8221
overrides:
- model.learning_rate=0.08591315698733488
- model.weight_decay=0.0005447048546050842
- features.scaling=auto
- model.domain_weight=0.24857511510709876
- model.entropy_weight=0.0044490622953520485
- model.embedding_size=16
- model.dropout=0.39131237916400124
- model.walk_length=10
