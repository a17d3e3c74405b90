title: Classification under structural shift
description: >-
  The protocol of "Evaluating Robustness and Uncertainty of Graph Models Under Structural
  Distributional Shifts". Nodes are ranked by PageRank (popularity), by nearness to the most popular
  node (locality), or by clustering coefficient (density). Each seed draws 30% of all nodes to train
  and 10% to validate from the upper half. The lowest 40% are tested. The published GCN has three
  layers of 256 units, and ours has two of 128.
budget: >-
  CMD, DANN, SR-GNN and V-REx each had five weights of their penalty compared, and EERM three, under
  these shifts on Cora. Self-training has its defaults. SRNC's defaults serve every shift, and came
  from about 150 variants that were scored on other seeds of Cora, CiteSeer and Amazon Photo, as were
  about 20 of the recommended model. PubMed
  under these shifts and Coauthor CS chose nothing.
published: {paper: bazhenov, table: structural, as_rows: true}
metrics: [micro_f1]
reference: GCN
overrides: [shift=structural]
seeds: 5
rows:
  - {method: GCN, overrides: [model=gcn]}
  - {method: GCN-CMD, overrides: [model=cmd, model.domain_weight=0.03]}
  - {method: GCN-DANN, overrides: [model=dann, model.domain_weight=0.03]}
  - {method: GCN-SRGNN, overrides: [model=srgnn, model.domain_weight=0.1]}
  - {method: GCN-EERM, overrides: [model=eerm, model.mean_weight=0.3]}
  - {method: GCN-VREx, overrides: [model=vrex]}
  - {method: Self-training, overrides: [model=srnc_no_cluster]}
  - {method: "SRNC, paper's settings", seeds: 3, overrides: [model=srnc, preset=srnc_paper]}
  - {method: SRNC, overrides: [model=srnc]}
  - {method: Recommended, overrides: [model=recommended]}
columns:
  - {dataset: citeseer, variant: popularity, overrides: [shift.by=popularity]}
  - {dataset: citeseer, variant: locality, overrides: [shift.by=locality]}
  - {dataset: citeseer, variant: density, overrides: [shift.by=density]}
  - {dataset: pubmed, variant: popularity, overrides: [shift.by=popularity]}
  - {dataset: pubmed, variant: locality, overrides: [shift.by=locality]}
  - {dataset: pubmed, variant: density, overrides: [shift.by=density]}
  - {dataset: amazon_photo, variant: popularity, overrides: [shift.by=popularity]}
  - {dataset: amazon_photo, variant: locality, overrides: [shift.by=locality]}
  - {dataset: amazon_photo, variant: density, overrides: [shift.by=density]}
  - {dataset: coauthor_cs, variant: popularity, overrides: [shift.by=popularity]}
  - {dataset: coauthor_cs, variant: locality, overrides: [shift.by=locality]}
  - {dataset: coauthor_cs, variant: density, overrides: [shift.by=density]}
skipped:
  - {method: GCN-EERM, dataset: amazon_photo, note: &edits "About 45 CPU-seconds a run, going by three runs on Amazon Photo."}
  - {method: GCN-EERM, dataset: coauthor_cs, note: *edits}
  - {method: Self-training, dataset: pubmed, note: &own "About 20 CPU-seconds a run, going by its time on Amazon Photo with biased labels."}
  - {method: Self-training, dataset: coauthor_cs, note: *own}
  - {method: &paper "SRNC, paper's settings", dataset: pubmed, note: &slow "A CPU-minute a run or more, going by its time on open-set PubMed."}
  - {method: *paper, dataset: amazon_photo, note: *slow}
  - {method: *paper, dataset: coauthor_cs, note: *slow}
