format: 1
tuned_for:
- dataset=citeseer
- shift=none
- features=raw
- graph=knn
- model=semiemb
budget:
  trials: 20
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.67
  best: 0.692
overrides:
- model.hidden=64
- model.learning_rate=0.01
- model.weight_decay=3.7051409136202055e-06
- model.dropout=0.7957679393985058
- model.embedding_weight=2.804791951175198
- model.layer=output
- graph.k=10
