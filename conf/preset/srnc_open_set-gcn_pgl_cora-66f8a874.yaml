format: 1
tuned_for:
- dataset=cora
- shift=open_set
- features=raw
- graph=given
- model=pgl
- backbone=gcn
budget:
  trials: 10
  failed: 0
  seeds:
  - 1000
  - 1001
  sampler: TPE
  started_from: none
  experiment: srnc_open_set
val_micro_f1:
  first: 0.734
  best: 0.758
overrides:
- model.learning_rate=0.0014210736239935746
- model.weight_decay=0.0079358593342605
- backbone.hidden=64
- backbone.dropout=0.45100841729394414
- backbone.input_dropout=0.0648460200237854
- features.scaling=tfidf
- model.rounds=4
- model.shots=8
- model.edge_weight=0.08014786571722068
- model.adversary_weight=0.04147392979862307
