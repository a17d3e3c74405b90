title: GLAM without its parts
description: >-
  Test accuracy on boosted features. Without its loss the affinity model learns nothing, since no
  gradient passes through a draw at the paper's temperature.
budget: >-
  GLAM has its settings of Table 1, from 180 TPE trials on each dataset. The other rows keep those
  settings, which favours the first.
published: {paper: glam, table: 3a}
metrics: [micro_f1]
reference: GLAM
overrides: [shift=none, graph=knn, features=boosted, model=glam]
seeds: 5
rows:
  - {method: GLAM}
  - {method: w/o affinity graph, overrides: [model.affinity_weight=0.0]}
  - {method: w/o affinity loss, overrides: [model.affinity_loss_weight=0.0]}
columns:
  - {dataset: cora, variant: boosted}
  - {dataset: citeseer, variant: boosted}
  - {dataset: acm, variant: boosted}
  - {dataset: dblp, variant: boosted}
