format: 1
experiment: shift_by_graph
tested: micro_f1
origins:
  d7ac00:
    commands:
    - srnc-exp -m experiment=shift_by_graph threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
  55b2b8:
    commands:
    - srnc-exp -m experiment=shift_by_graph model=srnc threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
