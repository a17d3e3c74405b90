format: 1
tuned_for:
- dataset=pubmed
- shift=open_set
- features=raw
- graph=given
- model=openwgl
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
  first: 0.649
  best: 0.7
overrides:
- model.learning_rate=0.061054868876279894
- model.weight_decay=4.5698192893558394e-05
- backbone.hidden=16
- backbone.dropout=0.47683562597353946
- backbone.input_dropout=0.3769266857009889
- features.scaling=tfidf
- model.latent=32
- model.uncertainty_weight=1.4378619807280406
- model.reconstruction_weight=1.9530357443387236
- model.prior_weight=0.9559794193706301
