format: 1
tuned_for:
- dataset=acm
- shift=none
- features=raw
- graph=knn
- model=glam_paper
budget:
  trials: 501
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: as_gcn-acm-raw
  race: true
val_micro_f1:
  first: 0.9213
  best: 0.9253
overrides:
- model.learning_rate=0.0777931019356407
- model.weight_decay=1.0018322234524364e-05
- model.hidden=128
- model.dropout=0.8290983872260009
- model.input_dropout=0.19830679319511688
- model.affinity_weight=0.00047557542809156805
- model.affinity_hidden=128
- model.affinity_dropout=0.8457989081035495
- model.affinity_weight_decay=1.1524670545182028e-07
- graph.k=15
- model.warm_up=50
- graph.symmetric=false
- features.scaling=tfidf
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=25
