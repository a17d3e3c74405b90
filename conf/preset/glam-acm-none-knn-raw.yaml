format: 1
tuned_for:
- dataset=acm
- shift=none
- features=raw
- graph=knn
- model=glam
budget:
  trials: 120
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: none
  race: true
val_micro_f1:
  first: 0.8987
  best: 0.9273
overrides:
- model.learning_rate=0.06840072098746693
- model.weight_decay=8.223960661992204e-05
- model.hidden=32
- model.dropout=0.3573377608495054
- model.input_dropout=0.39976307267931793
- model.affinity_weight=0.08953505099771089
- model.affinity_weight_decay=6.382208412907948e-05
- model.draw_spread=0.08828128127207129
- model.self_loop=0.17394599051641424
- model.degrees=received
- model.crop=outgoing
- graph.k=20
- graph.symmetric=true
- features.scaling=tfidf
