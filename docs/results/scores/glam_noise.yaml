format: 1
experiment: glam_noise
origins:
  b97627:
    commands:
    - srnc-exp -m experiment=glam_noise threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      oracle: true
