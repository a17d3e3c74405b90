title: Detecting nodes of left-out classes and of altered graphs
description: >-
  The protocol of "Energy-based Out-of-Distribution Detection for Graph Neural Networks", without
  outlier exposure. Cora's classes 0 to 2 are new, and so are classes 0 to 3 of the other two graphs.
  The next class stays in the graph unscored, and the rest are known. Cora has its public split.
  Elsewhere each seed draws 10% of the known nodes to train and 10% to validate. Every new node is
  tested, and none validates. In the other columns every class is known, and the new nodes are those
  of a copy of the graph with random edges, or with mixed feature rows. As in that paper, the known
  nodes are the positives of AUPR and FPR95.
note: >-
  SRNC and recommended learn from the unlabelled nodes, new ones included, and recommended fits its
  weights to the validation labels. The four detectors learn from the training nodes alone, and at
  each seed they score the same trained network.
budget: No search. The detectors have the settings of GNNSafe's code, and the others their defaults.
metrics: [auroc, aupr_known, fpr95_known]
published: {paper: gnnsafe, table: detection}
reference: GNNSafe
overrides: [shift=detection]
seeds: 3
rows:
  - {method: MSP, overrides: [model=msp, &net backbone=gcn_bn, &decay model.weight_decay=0.01, &all model.patience=null]}
  - {method: Energy, overrides: [model=energy, *net, *decay, *all]}
  - {method: Mahalanobis, overrides: [model=mahalanobis, *net, *decay, *all]}
  - {method: GNNSafe, overrides: [model=gnnsafe, *net, *decay, *all]}
  - {method: SRNC, overrides: [model=srnc]}
  - {method: Recommended, overrides: [model=recommended]}
columns:
  - {dataset: cora, overrides: ["shift.hidden=[0,1,2]", shift.unscored=3]}
  - {dataset: amazon_photo, overrides: &drawn ["shift.hidden=[0,1,2,3]", shift.unscored=4, shift.train_share=0.1]}
  - {dataset: coauthor_cs, overrides: *drawn}
  - {dataset: cora, variant: structure altered, overrides: [shift=altered]}
  - {dataset: cora, variant: features altered, overrides: [shift=altered, shift.what=features]}
  - {dataset: amazon_photo, variant: structure altered, overrides: &edges [shift=altered, shift.train_share=0.1]}
  - {dataset: amazon_photo, variant: features altered, overrides: &rows [shift=altered, shift.what=features, shift.train_share=0.1]}
  - {dataset: coauthor_cs, variant: structure altered, overrides: *edges}
  - {dataset: coauthor_cs, variant: features altered, overrides: *rows}
