format: 1
experiment: srnc_backbones
origins:
  19a4a6:
    commands:
    - srnc-exp -m experiment=srnc_backbones threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
