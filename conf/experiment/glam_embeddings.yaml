title: Hidden features of GLAM and IDGL
description: >-
  t-SNE maps of the hidden features of 1,000 of DBLP's nodes, coloured by true class. Guessed: raw
  features.
budget: >-
  GLAM has its settings of Table 1, from 120 TPE trials. IDGL has its own, from 6.
metrics: [micro_f1]
overrides: [shift=none, graph=knn, model.map_embeddings=true]
seeds: 3
rows:
  - {method: GLAM, overrides: [model=glam]}
  - {method: IDGL, overrides: [model=idgl]}
columns: [{dataset: dblp}]
figures:
  - _target_: srnc_exp.report.figures.glam.embedding_maps
    name: maps
    title: t-SNE maps
