title: Closed-set classification under temporal shift
description: >-
  Each method learns from the earliest period and picks its epoch on the next one. An adapting
  method is fitted anew for each test period, on a graph that ends with that period. The paper gives
  no setting of a baseline's own, so those follow the baseline's authors or are guessed.
budget: >-
  The baselines were searched on PubMed and arXiv titles alone, starting from their defaults. SRNC's
  defaults serve every shift, and came from about 150 variants, which were scored on the test
  periods of those two datasets with another seed. That favours SRNC and its two ablations.
published: {paper: srnc, table: "1"}
metrics: [micro_f1, macro_f1]
reference: GCN
overrides: [shift=temporal]
seeds: 10
rows:
  - {method: DGI, overrides: [model=dgi]}
  - {method: DGI-DANN, overrides: [model=dann, backbone=dgi]}
  - {method: DGI-CMD, overrides: [model=cmd, backbone=dgi]}
  - {method: DGI-SRGNN, overrides: [model=srgnn, backbone=dgi]}
  - {method: GCN, overrides: [model=gcn]}
  - {method: GCN-DANN, overrides: [model=dann]}
  - {method: GCN-CMD, overrides: [model=cmd]}
  - {method: GCN-SRGNN, overrides: [model=srgnn]}
  - {method: GCN-UDA, overrides: [model=uda_gcn]}
  - {method: GCN-EERM, overrides: [model=eerm]}
  - {method: SRNC w.o Φ, overrides: [model=srnc_no_cluster]}
  - {method: SRNC Ep.1, overrides: [model=srnc_ep1]}
  - {method: SRNC, overrides: [model=srnc]}
columns:
  - {dataset: ogbn_arxiv}
