title: Small
description: Two rows, and columns that differ in their seeds.
budget: No search.
metrics: [micro_f1]
overrides: [shift=none, graph=knn]
seeds: 2
rows:
  - {method: Tiny, overrides: [model=tiny]}
  - {method: Noisy, overrides: [model=noisy], only: [blobs, cora]}
columns:
  - {dataset: blobs, variant: k2, overrides: [graph.k=2], seeds: 3}
  - {dataset: loose_blobs, variant: k2, overrides: [graph.k=2, dataset.split_seed=1]}
skipped:
  - {method: Noisy, dataset: blobs, note: too slow}
