format: 1
experiment: shift_by_graph
origins:
  748f2b:
    commands:
    - srnc-exp -m experiment=shift_by_graph threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
