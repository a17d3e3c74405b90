title: The recommended model
description: >-
  Five settings, under the protocols of the papers' tables. Columns with no label are open-set
  with the given graph. `no unknown labels` withholds the hidden classes from validation too.
  `no graph` is closed-set with the edges withheld, where GLAM and GCN get boosted features.
  In `open, no graph` SRNC and GCN-THS run on GLAM's graph. No model trains on validation labels.
budget: >-
  No search. The recommended model has one set of defaults, developed on validation scores of these
  datasets; inside a run it fits a weight per member and an offset per class on validation. The
  other rows have the settings and presets of the papers' tables.
published: {paper: srnc, table: "2"}
metrics: [micro_f1, macro_f1, ece]
reference: Recommended
blocks:
  - overrides: [shift=open_set]
    rows: &open_set
      - {method: GCN-THS, overrides: [model=ths]}
      - {method: SRNC, overrides: [model=srnc]}
      - {method: Recommended, overrides: [model=recommended]}
    columns:
      - {dataset: cora, seeds: 35}
      - {dataset: citeseer, seeds: 20}
      - {dataset: pubmed, seeds: 3}
  - overrides: [shift=open_set, shift.val_unknown=false]
    rows: *open_set
    columns:
      - {dataset: cora, variant: no unknown labels, seeds: 35}
      - {dataset: citeseer, variant: no unknown labels, seeds: 20}
      - {dataset: pubmed, variant: no unknown labels, seeds: 3}
  - overrides: [shift=none, graph=knn]
    seeds: 5
    rows:
      - {method: GCN, overrides: [model=gcn, features=boosted]}
      - {method: GLAM, overrides: [model=glam, features=boosted]}
      - {method: Recommended, overrides: [model=recommended]}
    columns:
      - {dataset: cora, variant: no graph}
      - {dataset: citeseer, variant: no graph}
      - {dataset: pubmed, variant: no graph}
      - {dataset: acm, variant: no graph}
      - {dataset: dblp, variant: no graph}
  - overrides: [shift=temporal]
    seeds: 3
    rows:
      - {method: GCN, overrides: [model=gcn]}
      - {method: SRNC, overrides: [model=srnc]}
      - {method: Recommended, overrides: [model=recommended]}
    columns:
      - {dataset: pubmed, variant: temporal}
      - {dataset: arxiv_titles, variant: temporal}
  - overrides: [shift=open_set]
    rows:
      - {method: GCN-THS, overrides: [model=ths, graph=glam]}
      - {method: SRNC, overrides: [model=srnc, graph=glam]}
      - {method: Recommended, overrides: [model=recommended, graph=knn]}
    columns:
      - {dataset: cora, variant: "open, no graph", seeds: 6}
      - {dataset: citeseer, variant: "open, no graph", seeds: 6}
      - {dataset: pubmed, variant: "open, no graph", seeds: 3}
