format: 1
tuned_for:
- dataset=cora
- shift=none
- features=boosted
- graph=knn
- model=gcn
- backbone=gcn
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: gcn-cora-none-knn-raw
val_micro_f1:
  first: 0.686
  best: 0.708
overrides:
- model.learning_rate=0.006919051548540603
- model.weight_decay=0.00014939592933046247
- backbone.hidden=128
- backbone.dropout=0.8002848631922266
- backbone.input_dropout=0.13931395670696228
- graph.k=20
- graph.symmetric=true
- features.scaling=auto
