format: 1
experiment: a2gnn
origins:
  a2fef5:
    commands:
    - srnc-exp -m experiment=a2gnn logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
