format: 1
tuned_for:
- dataset=cora
- shift=none
- features=boosted
- graph=knn
- model=semiemb
budget:
  trials: 20
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: semiemb-cora-none-knn-raw
val_micro_f1:
  first: 0.68
  best: 0.702
overrides:
- model.hidden=64
- model.learning_rate=0.001
- model.weight_decay=0.0037414698557434976
- model.dropout=0.16902374691491992
- model.embedding_weight=1.2354270308366232e-05
- model.layer=hidden
- graph.k=15
