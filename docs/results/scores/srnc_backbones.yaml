format: 1
experiment: srnc_backbones
tested: micro_f1
origins:
  '485892':
    commands:
    - srnc-exp -m experiment=srnc_backbones threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
  19a4a6:
    commands:
    - srnc-exp -m experiment=srnc_backbones threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
