format: 1
experiment: glam_defaults
origins:
  6f532d:
    commands:
    - srnc-exp -m experiment=glam_defaults threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
