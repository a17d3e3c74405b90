format: 1
experiment: srnc_cross_graph
origins:
  04b98c:
    commands:
    - srnc-exp -m experiment=srnc_cross_graph method=SRNC,GCN threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  85e5ec:
    commands:
    - srnc-exp -m experiment=srnc_cross_graph method=GCN-DANN,GCN-UDA threads=1 logger=none
    - srnc-exp -m experiment=srnc_cross_graph method=Recommended,A2GNN threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
