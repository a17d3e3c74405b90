title: Closed-set classification across graphs
description: >-
  Each method learns from one citation graph and classifies every paper of another, which shares its
  vocabulary and its five classes but none of its nodes. 500 papers of the source validate, and its
  other labels train. The SRNC paper has no such table.
note: >-
  Papers with several topics are left unscored here. The published figures come from another copy of
  these graphs, in which every paper has one label, and from training on all of the source's labels.
budget: >-
  The baselines had no search. The safeguards of DANN and UDA-GCN read no target label, but they were
  designed against failures on these graphs. SRNC's defaults serve every shift, and came from about 150
  variants, which were scored on the two pairs without citationv1. The other four pairs chose nothing.
  The recommended model was developed on the two pairs that end in acmv9, with that graph's labels.
  A2GNN has the settings that the PyGDA benchmark gives for acmv9 to dblpv7, which were chosen for
  these graphs, perhaps by the target's labels.
published: {paper: a2gnn, table: cross_graph}
metrics: [micro_f1, macro_f1]
reference: GCN
overrides: [shift=cross_graph]
seeds: 5
rows:
  - {method: GCN, overrides: [model=gcn]}
  - {method: GCN-DANN, overrides: [model=dann]}
  - {method: GCN-UDA, overrides: [model=uda_gcn]}
  - {method: A2GNN, seeds: 3, overrides: [model=a2gnn, features.scaling=none]}
  - {method: SRNC, overrides: [model=srnc]}
  - {method: Recommended, seeds: 3, overrides: [model=recommended]}
columns:
  - {dataset: acmv9, variant: to citationv1, overrides: [shift.target=citationv1]}
  - {dataset: acmv9, variant: to dblpv7, overrides: [shift.target=dblpv7]}
  - {dataset: citationv1, variant: to acmv9, overrides: [shift.target=acmv9]}
  - {dataset: citationv1, variant: to dblpv7, overrides: [shift.target=dblpv7]}
  - {dataset: dblpv7, variant: to acmv9, overrides: [shift.target=acmv9]}
  - {dataset: dblpv7, variant: to citationv1, overrides: [shift.target=citationv1]}
