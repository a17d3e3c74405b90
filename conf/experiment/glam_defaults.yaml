title: GLAM with no search
description: >-
  Test accuracy with default settings on the kNN graph of raw features, as a user's table would get
  it. The datasets' own edges are withheld. Neither paper has this table.
budget: >-
  No search. Each run of GLAM picks one of two affinity weights on validation. Its defaults were
  developed on the validation nodes of several datasets, among them Cora, the digits and BANKING.
  PubMed and Amazon Photo chose nothing.
metrics: [micro_f1, affinity_weight]
reference: GLAM
overrides: [shift=none, graph=knn, preset=none]
seeds: 5
rows:
  - {method: GCN, overrides: [model=gcn]}
  - {method: GLAM, overrides: [model=glam]}
columns: [{dataset: cora}, {dataset: digits}, {dataset: banking}, {dataset: pubmed}, {dataset: amazon_photo}]
