format: 1
experiment: glam_choices
origins:
  e341d1:
    commands:
    - srnc-exp -m experiment=glam_choices threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
