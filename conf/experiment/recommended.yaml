title: The recommended model
description: >-
  Five settings, under the protocols of the papers' tables. Columns with no label are open-set
  with the given graph. "No unknown labels" withholds the hidden classes from validation too.
  "No graph" is closed-set with the edges withheld, where GLAM and GCN get boosted features.
  In "open, no graph" SRNC and GCN-THS run on GLAM's graph.
  The recommended model fits its weights, and its test for new classes, to the validation labels,
  where the others only pick an epoch and a threshold with them.
  Where a baseline has fewer runs than the recommended model, go by the paired difference.
budget: >-
  The recommended model has one set of defaults, developed on these datasets at other seeds, so
  they are no independent test of it; inside a run it fits a weight per member and an offset per class on validation. GCN
  (tuned) is the best of 10 trials on validation for each dataset, which on PubMed was the default.
  The other rows are untuned, and GLAM picks one of two affinity weights on validation.
published: {paper: srnc, table: "2"}
metrics: [micro_f1, macro_f1, ece]
reference: Recommended
blocks:
  - overrides: [shift=open_set]
    rows:
      - {method: GCN-THS, overrides: [model=ths]}
      - {method: SRNC, overrides: [model=srnc]}
      - {method: Recommended, overrides: [model=recommended]}
    columns:
      - {dataset: cora, seeds: 35}
      - {dataset: citeseer, seeds: 20}
      - {dataset: pubmed, seeds: 3}
  - overrides: [shift=open_set, shift.val_unknown=false]
    rows:
      - {method: GCN-THS, overrides: [model=ths], seeds: 5}
      - {method: SRNC, overrides: [model=srnc], seeds: 5}
      - {method: Recommended, overrides: [model=recommended]}
    columns:
      - {dataset: cora, variant: no unknown labels, seeds: 35}
      - {dataset: citeseer, variant: no unknown labels, seeds: 20}
      - {dataset: pubmed, variant: no unknown labels, seeds: 3}
  - overrides: [shift=none, graph=knn]
    seeds: 3
    rows:
      - {method: GCN, overrides: [model=gcn, features=boosted, preset=none]}
      - {method: GLAM, overrides: [model=glam, features=boosted, preset=none]}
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
      - {method: GCN (tuned), only: [pubmed], overrides: [model=gcn]}
      - method: GCN (tuned)
        only: [arxiv_titles]
        overrides:
          - model=gcn
          - model.learning_rate=0.061054868876279894
          - model.weight_decay=4.5698192893558394e-05
          - backbone.hidden=16
          - backbone.dropout=0.47683562597353946
          - backbone.input_dropout=0.3769266857009889
          - features.scaling=tfidf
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
      - {method: SRNC (kNN), only: [cora, citeseer], overrides: [model=srnc, graph=knn]}
      - {method: Recommended, overrides: [model=recommended, graph=knn]}
    columns:
      - {dataset: cora, variant: "open, no graph", seeds: 5}
      - {dataset: citeseer, variant: "open, no graph", seeds: 5}
      - {dataset: pubmed, variant: "open, no graph", seeds: 3}
