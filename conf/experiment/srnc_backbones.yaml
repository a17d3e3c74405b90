title: Backbones and clusterers
description: >-
  SRNC on Cora with 3 hidden classes, for each classifier network and each way of clustering (the
  paper's Figure 4). The seeds are the first 5 of the 35 choices of hidden classes. The DGI+DEC runs
  share one pre-trained encoder.
budget: >-
  No search. SRNC's defaults were chosen with GCN and the linear clusterer, and the others take them as they
  are. DGI+DEC's are the best of five settings on the validation nodes of seeds 0 and 1, with GCN.
metrics: [micro_f1, macro_f1]
reference: GCN
overrides: [shift=open_set, model=srnc]
seeds: 5
rows:
  - {method: GCN}
  - {method: GraphSAGE, overrides: [backbone=sage]}
  - {method: GAT, overrides: [backbone=gat]}
  - {method: SGC, overrides: [backbone=sgc]}
columns:
  - {dataset: cora, variant: linear}
  - {dataset: cora, variant: DMoN, overrides: [model/clusterer=dmon]}
  - {dataset: cora, variant: DGI+DEC, overrides: [model/clusterer=dec, model.clusterer.encoder_seed=0]}
figures:
  - _target_: srnc_exp.report.figures.generic.grouped_bars
    name: backbones
    title: Micro-F1 by backbone and clusterer
