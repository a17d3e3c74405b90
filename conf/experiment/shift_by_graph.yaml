title: Shift with and without the graph
description: >-
  What is lost when the citations are replaced by a graph made from the features, and whether GLAM's
  graph wins any of it back from kNN. Under open-set shift 3 classes are hidden, the seed picks
  which, and the baseline is GCN-THS. Elsewhere it is GCN. On PubMed the test papers are those of
  1996 to 2001. BANKING has no edges and many classes, as a user's table may. Under open-set shift it
  is the desk of the hard cases, where no label belongs to a new class. Neither paper has this table.
budget: >-
  No search. Every model and graph has its default settings, under which GLAM picks one of two
  affinity weights on validation.
metrics: [micro_f1, macro_f1]
reference: SRNC (kNN)
blocks:
  - overrides: [shift=open_set]
    seeds: 5
    columns:
      - {dataset: cora, variant: open-set}
      - {dataset: citeseer, variant: open-set}
    rows:
      - {method: Baseline (given), overrides: [model=ths, graph=given]}
      - &ths_knn {method: Baseline (kNN), overrides: [model=ths, graph=knn]}
      - &ths_glam {method: Baseline (GLAM), overrides: [model=ths, graph=glam]}
      - &given {method: SRNC (given), overrides: [model=srnc, graph=given]}
      - &knn {method: SRNC (kNN), overrides: [model=srnc, graph=knn]}
      - &glam {method: SRNC (GLAM), overrides: [model=srnc, graph=glam]}
  - overrides: [shift=temporal]
    seeds: 5
    columns:
      - {dataset: pubmed, overrides: ["shift.test_ends=[2001]"]}
    rows: &closed
      - {method: Baseline (given), overrides: [model=gcn, graph=given]}
      - &gcn_knn {method: Baseline (kNN), overrides: [model=gcn, graph=knn]}
      - &gcn_glam {method: Baseline (GLAM), overrides: [model=gcn, graph=glam]}
      - *given
      - *knn
      - *glam
  - overrides: [shift=none, preset=none]
    seeds: 5
    columns:
      - {dataset: cora, variant: no shift}
      - {dataset: citeseer, variant: no shift}
    rows: *closed
  - overrides: [shift=desk, shift.val_share=0.25]
    seeds: 5
    columns: [{dataset: banking, variant: open-set}]
    rows: [*ths_knn, *ths_glam, *knn, *glam]
  - overrides: [shift=none]
    seeds: 5
    columns: [{dataset: banking, variant: no shift}]
    rows: [*gcn_knn, *gcn_glam]
