title: A2GNN across citation graphs
description: >-
  Each method learns from one citation graph and classifies every paper of another, which shares its
  vocabulary and its five classes but none of its nodes. 500 papers of the source validate, and its
  other labels train.
note: >-
  Papers with several topics are left unscored here. The published figures come from another copy of
  these graphs, in which every paper has one label, and from training on all of the source's labels.
budget: >-
  No search. On all six pairs, A2GNN has the settings that the PyGDA benchmark gives for acmv9 to
  dblpv7. They were chosen for these graphs, perhaps by the target's labels. The GCN has its defaults.
metrics: [micro_f1, macro_f1]
published: {paper: a2gnn, table: cross_graph}
reference: GCN
overrides: [shift=cross_graph]
seeds: 1
rows:
  - {method: GCN, overrides: [model=gcn]}
  - {method: A2GNN, overrides: [model=a2gnn, features.scaling=none]}
columns:
  - {dataset: acmv9, variant: to citationv1, overrides: [shift.target=citationv1]}
  - {dataset: acmv9, variant: to dblpv7, overrides: [shift.target=dblpv7]}
  - {dataset: citationv1, variant: to acmv9, overrides: [shift.target=acmv9]}
  - {dataset: citationv1, variant: to dblpv7, overrides: [shift.target=dblpv7]}
  - {dataset: dblpv7, variant: to acmv9, overrides: [shift.target=acmv9]}
  - {dataset: dblpv7, variant: to citationv1, overrides: [shift.target=citationv1]}
