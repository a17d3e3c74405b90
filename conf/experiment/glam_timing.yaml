title: Training time of the graph learners
description: >-
  Seconds from features to predictions, for a run on raw features; the paper averages 2,000. Only
  the ratios compare with the paper's, and only if all runs had the machine to themselves.
budget: >-
  GLAM has its settings of Table 1, from 120 TPE trials on each dataset (50 on PubMed). IDGL has
  its own of that table, from 6 trials, and LDS its authors' settings.
published: {paper: glam, table: 3b}
metrics: [seconds]
overrides: [shift=none, graph=knn]
seeds: 3
rows:
  - {method: IDGL, overrides: [model=idgl]}
  - {method: LDS, overrides: [model=lds]}
  - {method: GLAM, overrides: [model=glam]}
columns: [{dataset: cora}, {dataset: citeseer}, {dataset: pubmed}, {dataset: acm}, {dataset: dblp}]
skipped:
  - {method: LDS, dataset: pubmed, note: "About 2.3 GB and, scaled by nodes² from the small graphs, 2.6 CPU-hours a run."}
figures:
  - _target_: srnc_exp.report.figures.glam.time_ratios
    name: ratios
    title: Time relative to GLAM
    reference: GLAM
