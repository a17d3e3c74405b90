title: The parts of the recommended model
description: >-
  Each row switches one part off. The first columns are open-set with the given graph, and "no
  graph" is closed-set on the kNN graph. Label shift is measured where class shares change.
budget: No search.
metrics: [micro_f1]
reference: Recommended
overrides: [model=recommended]
rows:
  - {method: Recommended}
  - {method: No edge views, overrides: [model.edge_views=false]}
  - {method: No similarity views, overrides: [model.similarity_views=false]}
  - {method: Equal weights, overrides: [model.weigh_views=false]}
  - {method: No class shares, overrides: [model.match_shares=false]}
  - {method: No self-training, overrides: [model.self_training=0]}
blocks:
  - overrides: [shift=open_set]
    columns:
      - {dataset: cora, seeds: 5}
      - {dataset: citeseer, seeds: 5}
      - {dataset: pubmed, seeds: 3}
  - overrides: [shift=none, graph=knn]
    columns:
      - {dataset: cora, variant: no graph, seeds: 3}
  - overrides: [shift=temporal]
    columns: &temporal
      - {dataset: pubmed, variant: temporal, seeds: 3}
  - overrides: [shift=temporal]
    rows:
      - {method: No label shift, overrides: [model.label_shift_steps=0]}
    columns: *temporal
