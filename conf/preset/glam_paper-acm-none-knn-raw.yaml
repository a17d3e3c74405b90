format: 1
tuned_for:
- dataset=acm
- shift=none
- features=raw
- graph=knn
- model=glam_paper
budget:
  trials: 60
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: as_gcn-acm-raw
  race: true
val_micro_f1:
  first: 0.9227
  best: 0.9253
overrides:
- model.learning_rate=0.04311240100830392
- model.weight_decay=9.518360700012845e-05
- model.hidden=16
- model.dropout=0.670566074000535
- model.input_dropout=0.048373663956789145
- graph.k=15
- graph.symmetric=false
- features.scaling=tfidf
- model.affinity_weight=0.03425038782915904
- model.affinity_hidden=32
- model.affinity_dropout=0.15667310150379973
- model.affinity_weight_decay=0.00017118208260460976
- model.warm_up=50
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=50
