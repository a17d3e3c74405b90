title: The number of clusters
description: >-
  SRNC on Cora with as many clusters as there are classes (7), and with the default (16). The seeds
  cover all 7 choices of one hidden class, and the first 7 of the 35 choices of three.
budget: No search. Both rows use SRNC's defaults, which were chosen with 16 clusters.
published: {paper: srnc, table: "6"}
metrics: [micro_f1, macro_f1]
reference: K=16
overrides: [shift=open_set, model=srnc]
seeds: 7
rows:
  - {method: K=7, overrides: [model.num_clusters=7]}
  - {method: K=16}
columns:
  - {dataset: cora, variant: 1 hidden class, overrides: [shift.num_hidden=1]}
  - {dataset: cora, variant: 3 hidden classes}
figures:
  - _target_: srnc_exp.report.figures.generic.difference
    name: difference
    title: What the true number of classes gains
    first: K=7
    second: K=16
