format: 1
tuned_for:
- dataset=cora
- shift=none
- features=raw
- graph=knn
- model=glam
budget:
  trials: 60
  failed: 0
  seeds:
  - 1000
  sampler: TPE
  started_from: none
val_micro_f1:
  first: 0.674
  best: 0.718
overrides:
- model.learning_rate=0.11184730524015964
- model.weight_decay=0.007447677372124501
- model.hidden=128
- model.dropout=0.057343522392830776
- model.input_dropout=0.7718649505698181
- model.affinity_weight=0.24850192675721827
- model.affinity_hidden=256
- model.affinity_dropout=0.022906700450405215
- model.affinity_weight_decay=0.00016831219771453474
- graph.k=5
- model.warm_up=0
- graph.symmetric=true
- features.scaling=tfidf
