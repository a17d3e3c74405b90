format: 1
tuned_for:
- dataset=citeseer
- shift=none
- features=boosted
- graph=knn
- model=glam_paper
budget:
  trials: 500
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: as_gcn-citeseer-boosted
  race: true
val_micro_f1:
  first: 0.748
  best: 0.748
overrides:
- model.learning_rate=0.07618202903350896
- model.weight_decay=0.007371128689006097
- model.hidden=64
- model.dropout=0.6619347811760397
- model.input_dropout=0.011098207053052742
- model.affinity_weight=0.020381121456068716
- model.affinity_hidden=64
- model.affinity_dropout=0.5250824492473831
- model.affinity_weight_decay=3.3339594845004323
- graph.k=10
- model.warm_up=50
- graph.symmetric=true
- features.scaling=auto
- model.crop=none
- model.average_knn=true
- model.degrees=received
- model.patience=50
