format: 1
tuned_for:
- dataset=pubmed
- shift=none
- features=boosted
- graph=knn
- model=glam
budget:
  trials: 50
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: none
  race: true
val_micro_f1:
  first: 0.752
  best: 0.7813
overrides:
- model.learning_rate=0.08399300000080037
- model.weight_decay=0.008262288234588144
- model.hidden=64
- model.dropout=0.31103817956365803
- model.input_dropout=0.336339347425888
- model.affinity_weight=0.9548066955661473
- model.affinity_weight_decay=0.00011420415486666137
- model.draw_spread=0.16068639827775652
- model.self_loop=0.23732764818564878
- model.degrees=mean
- model.crop=none
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
