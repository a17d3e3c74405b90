format: 1
experiment: srnc_cross_graph
origins:
  24c7e6:
    commands:
    - srnc-exp -m experiment=srnc_cross_graph model=uda_gcn threads=1 logger=none
    - srnc-exp -m experiment=srnc_cross_graph model=srnc threads=1 logger=none
    - srnc-exp -m experiment=srnc_cross_graph model=gcn,dann threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  56e89e:
    commands:
    - srnc-exp -m experiment=srnc_cross_graph model=uda_gcn,dann threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
