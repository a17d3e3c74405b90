format: 1
tuned_for:
- dataset=dblp
- shift=none
- features=raw
- graph=knn
- model=gat
budget:
  trials: 40
  failed: 0
  seeds:
  - 1000
  - 1001
  sampler: TPE
  started_from: gat-dblp-none-knn-raw
  race: true
val_micro_f1:
  first: 0.79
  best: 0.807
overrides:
- model.learning_rate=0.001231115776937895
- model.weight_decay=4.187548134411942e-06
- model.hidden=16
- model.dropout=0.2195017270582112
- model.input_dropout=0.2914684450666723
- model.attention_dropout=0.04088823828909052
- graph.k=15
- graph.symmetric=true
- features.scaling=auto
