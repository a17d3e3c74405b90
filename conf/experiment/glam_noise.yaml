title: Noisy edges against missing ones
description: >-
  A GCN's test accuracy on the kNN graph once every edge between classes is removed. Then random
  edges between classes are added, or edges within classes dropped. These graphs are made from the
  test labels, so no figure here measures a method. Guessed: raw features, k = 10, and that both
  shares count the cleaned graph's edges.
budget: No search. The GCN has its default settings.
metrics: [micro_f1]
overrides: [shift=oracle_graph, graph=given, model=gcn]
seeds: 5
rows:
  - {method: noisy edges added, variant: 0%, overrides: [shift.noisy_added=0.0]}
  - {method: noisy edges added, variant: 25%, overrides: [shift.noisy_added=0.25]}
  - {method: noisy edges added, variant: 50%, overrides: [shift.noisy_added=0.5]}
  - {method: noisy edges added, variant: 75%, overrides: [shift.noisy_added=0.75]}
  - {method: good edges removed, variant: 0%, overrides: [shift.good_removed=0.0]}
  - {method: good edges removed, variant: 25%, overrides: [shift.good_removed=0.25]}
  - {method: good edges removed, variant: 50%, overrides: [shift.good_removed=0.5]}
  - {method: good edges removed, variant: 75%, overrides: [shift.good_removed=0.75]}
columns: [{dataset: cora}, {dataset: citeseer}, {dataset: acm}, {dataset: dblp}]
figures:
  - _target_: srnc_exp.report.figures.generic.lines
    name: noise
    title: Accuracy as the cleaned graph is spoiled
    xlabel: Edges added or removed (%)
