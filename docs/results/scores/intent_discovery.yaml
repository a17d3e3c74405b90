format: 1
experiment: intent_discovery
origins:
  a0549f:
    commands:
    - srnc-exp -m experiment=intent_discovery threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  c8f008:
    commands:
    - srnc-exp -m experiment=intent_discovery method=SRNC threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
