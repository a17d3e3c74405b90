title: Closed-set classification across graphs
description: >-
  Each method learns from one citation graph and classifies every paper of another, which shares its
  vocabulary and its five classes but none of its nodes. 500 papers of the source validate, and its
  other labels train. The SRNC paper has no such table.
budget: >-
  The baselines had no search. The safeguards of DANN and UDA-GCN read no target label, but they were
  designed against failures on these graphs. SRNC's defaults serve every shift, and came from about 150
  variants, which were scored on the two pairs without citationv1. The other four pairs chose nothing.
metrics: [micro_f1, macro_f1]
reference: GCN
overrides: [shift=cross_graph]
seeds: 5
rows:
  - {method: GCN, overrides: [model=gcn]}
  - {method: GCN-DANN, overrides: [model=dann]}
  - {method: GCN-UDA, overrides: [model=uda_gcn]}
  - {method: SRNC, overrides: [model=srnc]}
columns:
  - {dataset: acmv9, variant: to citationv1, overrides: [shift.target=citationv1]}
  - {dataset: acmv9, variant: to dblpv7, overrides: [shift.target=dblpv7]}
  - {dataset: citationv1, variant: to acmv9, overrides: [shift.target=acmv9]}
  - {dataset: citationv1, variant: to dblpv7, overrides: [shift.target=dblpv7]}
  - {dataset: dblpv7, variant: to acmv9, overrides: [shift.target=acmv9]}
  - {dataset: dblpv7, variant: to citationv1, overrides: [shift.target=citationv1]}
