format: 1
tuned_for:
- dataset=arxiv_titles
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
  first: 0.6695
  best: 0.6717
overrides:
- model.learning_rate=0.061054868876279894
- model.weight_decay=4.5698192893558394e-05
- features.scaling=auto
- model.domain_weight=0.016417739478477446
- model.entropy_weight=0.060975615465725226
- model.embedding_size=16
- model.dropout=0.5602674889764812
- model.walk_length=5
