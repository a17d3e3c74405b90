format: 1
tuned_for:
- dataset=dblp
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
  started_from: as_gcn-dblp-raw
  race: true
val_micro_f1:
  first: 0.808
  best: 0.8147
overrides:
- model.learning_rate=0.015329578154438544
- model.weight_decay=0.0024945434504023874
- model.hidden=64
- model.dropout=0.8886215351969108
- model.input_dropout=0.047091411315251575
- model.affinity_weight=0.0006391241556138114
- model.affinity_hidden=64
- model.affinity_dropout=0.7689029127376676
- model.affinity_weight_decay=0.0034341615720049562
- graph.k=20
- model.warm_up=50
- graph.symmetric=true
- features.scaling=tfidf
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=25
