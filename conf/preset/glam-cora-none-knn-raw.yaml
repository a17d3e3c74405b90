format: 1
tuned_for:
- dataset=cora
- shift=none
- features=raw
- graph=knn
- model=glam
budget:
  trials: 100
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.674
  best: 0.71
overrides:
- model.learning_rate=0.2711456170491054
- model.weight_decay=0.006093795216738407
- model.hidden=128
- model.dropout=0.044211738344451454
- model.input_dropout=0.03152913111878598
- model.affinity_weight=0.2762218760059119
- model.affinity_hidden=256
- model.affinity_dropout=0.006034267654713987
- model.affinity_weight_decay=6.272474259260604e-05
- graph.k=5
- model.warm_up=0
- graph.symmetric=true
- features.scaling=tfidf
