format: 1
experiment: structural_shift
origins:
  '638005':
    commands:
    - srnc-exp -m experiment=structural_shift method=GCN threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
