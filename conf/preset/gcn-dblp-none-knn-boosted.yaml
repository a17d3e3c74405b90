format: 1
tuned_for:
- dataset=dblp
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
  started_from: gcn-dblp-none-knn-raw
val_micro_f1:
  first: 0.798
  best: 0.816
overrides:
- model.learning_rate=0.001332505316520882
- model.weight_decay=2.7059253248493116e-06
- backbone.hidden=128
- backbone.dropout=0.11219727694502073
- backbone.input_dropout=0.03346031383349233
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
