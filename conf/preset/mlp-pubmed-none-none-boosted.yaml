format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=boosted
- graph=none
- model=mlp
budget:
  trials: 20
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: mlp-pubmed-none-none-raw
val_micro_f1:
  first: 0.714
  best: 0.794
overrides:
- model.hidden=32
- model.learning_rate=0.1
- model.weight_decay=0.0005094998045914803
- model.dropout=0.35533112039035536
