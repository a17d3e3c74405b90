format: 1
tuned_for:
- dataset=citeseer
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
  started_from: as_gcn-citeseer-raw
  race: true
val_micro_f1:
  first: 0.7093
  best: 0.716
overrides:
- model.learning_rate=0.06858285029412457
- model.weight_decay=0.006292966390954845
- model.hidden=16
- model.dropout=0.6911565573055161
- model.input_dropout=0.020222677542483268
- model.affinity_weight=0.07618536458394773
- model.affinity_hidden=64
- model.affinity_dropout=0.5906832635202434
- model.affinity_weight_decay=1.8947778559723291e-06
- graph.k=10
- model.warm_up=50
- graph.symmetric=true
- features.scaling=auto
- model.crop=none
- model.average_knn=false
- model.degrees=sent
- model.patience=25
