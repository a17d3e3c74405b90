format: 1
tuned_for:
- dataset=dblp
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
  started_from: mlp-dblp-none-none-raw
val_micro_f1:
  first: 0.824
  best: 0.828
overrides:
- model.hidden=64
- model.learning_rate=0.01
- model.weight_decay=1.0444366906778154e-07
- model.dropout=0.6273008538779198
