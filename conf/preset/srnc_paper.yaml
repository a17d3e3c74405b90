# model=srnc with its paper's cluster network, schedule and decay. The paper follows DMoN, so the
# collapse term stays; add model.clusterer.collapse_weight=0 for Equation 7 as it is printed.
format: 1
budget: {trials: 0}
overrides:
  - model/clusterer=dmon
  - model.epochs=200
  - model.patience=null
  - model.clusterer.epochs=1000
  - model.clusterer.weight_decay=5e-4
  - model.cluster_weight_decay=5e-4
  - model.cluster_steps=500
  - model.classifier_from=1
  - model.temperature=1
  - model.mixes_teacher=false
  - model.unseen_credit=0
  - model.least_draws=0
  - model.episode_patience=1
  # One sample of pseudo-labels per episode. "Until converged" is guessed to be 200 epochs.
  - model.episode_epochs=200
  - model.resample_every=200
