title: The weight of the affinity graph
description: >-
  Test accuracy as GLAM's mix moves from the kNN graph (0) to the affinity graph alone (1). The paper
  does not say which features its Table 8 has. We take them to be boosted, and show raw ones too.
budget: >-
  GLAM has its settings of Table 1, from 180 TPE trials on boosted features and 120 on raw ones. The
  others stay fixed as the weight changes.
published: {paper: glam, table: "8"}
metrics: [micro_f1]
overrides: [shift=none, graph=knn, model=glam, features=boosted]
seeds: 5
rows:
  - {method: affinity graph only, overrides: [model.affinity_weight=1.0]}
  - {method: "affinity graph only, raw features", overrides: [model.affinity_weight=1.0, features=raw]}
  - {method: GLAM, variant: "0.0", overrides: [model.affinity_weight=0.0]}
  - {method: GLAM, variant: "0.25", overrides: [model.affinity_weight=0.25]}
  - {method: GLAM, variant: "0.5", overrides: [model.affinity_weight=0.5]}
  - {method: GLAM, variant: "0.75", overrides: [model.affinity_weight=0.75]}
  - {method: GLAM, variant: "0.9", overrides: [model.affinity_weight=0.9]}
  - {method: GLAM, variant: "1.0", overrides: [model.affinity_weight=1.0]}
columns: [{dataset: cora}, {dataset: citeseer}, {dataset: acm}, {dataset: dblp}]
figures:
  - _target_: srnc_exp.report.figures.generic.lines
    name: weight
    title: Accuracy by affinity weight
    xlabel: Weight of the affinity graph
    methods: [GLAM]
