format: 1
tuned_for:
- dataset=pubmed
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
  first: 0.676
  best: 0.722
overrides:
- model.learning_rate=0.012635598137381661
- model.weight_decay=0.0034732745419122297
- backbone.hidden=128
- backbone.dropout=0.11302677941745264
- backbone.input_dropout=0.1865185903243681
- features.scaling=tfidf
- model.rounds=10
- model.shots=4
- model.edge_weight=0.033503101994312626
- model.adversary_weight=0.07709786559001416
