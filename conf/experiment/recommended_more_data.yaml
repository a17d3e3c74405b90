title: The recommended model on other data
description: >-
  Open-set classification with dense features (digits, on a kNN graph), many isolated nodes (ACM,
  DBLP) and 39 unequal classes (arXiv titles); closed-set with the given graph; and from one
  citation graph to another. The baseline is GCN-THS under open-set shift, and else GCN.
budget: No search. Every model has its default settings.
metrics: [micro_f1, macro_f1]
reference: Recommended
seeds: 3
blocks:
  - overrides: [shift=open_set]
    rows:
      - {method: Baseline, overrides: [model=ths]}
      - {method: SRNC, only: [digits, acm, dblp], overrides: [model=srnc]}
      - &recommended {method: Recommended, overrides: [model=recommended]}
    columns:
      - {dataset: digits, overrides: [graph=knn]}
      - {dataset: acm}
      - {dataset: dblp}
      - {dataset: arxiv_titles}
  - rows:
      - {method: Baseline, overrides: [model=gcn]}
      - *recommended
    columns:
      - {dataset: cora, variant: closed-set, overrides: [shift=none]}
      - dataset: acmv9
        variant: to dblpv7
        overrides: [shift=cross_graph, shift.target=dblpv7]
