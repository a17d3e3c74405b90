format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=raw
- graph=none
- model=mlp
budget:
  trials: 20
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.73
  best: 0.746
overrides:
- model.hidden=32
- model.learning_rate=0.1
- model.weight_decay=0.037291242187003526
- model.dropout=0.5819076432849927
