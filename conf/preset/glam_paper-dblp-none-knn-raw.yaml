format: 1
tuned_for:
- dataset=dblp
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
  started_from: as_gcn-dblp-raw
  race: true
val_micro_f1:
  first: 0.8087
  best: 0.8147
overrides:
- model.learning_rate=0.012929931954212607
- model.weight_decay=0.0031478882584295913
- model.hidden=64
- model.dropout=0.7591883339699063
- model.input_dropout=0.07821943149611782
- graph.k=20
- graph.symmetric=true
- features.scaling=tfidf
- model.affinity_weight=0.417022004702574
- model.affinity_hidden=32
- model.affinity_dropout=0.08310473529191802
- model.affinity_weight_decay=4.746154837062848e-06
- model.warm_up=50
- model.crop=none
- model.average_knn=false
- model.degrees=received
- model.patience=50
