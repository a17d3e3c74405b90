experiment: srnc_cross_graph
origins:
  b32478:
    commands:
    - srnc-exp -m experiment=srnc_cross_graph threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
