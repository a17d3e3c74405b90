format: 1
experiment: recommended
origins:
  4ed5f6:
    commands:
    - srnc-exp -m experiment=recommended threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  d1af59:
    commands:
    - srnc-exp -m experiment=recommended method=Recommended threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
