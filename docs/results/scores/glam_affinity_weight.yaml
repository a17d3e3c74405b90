format: 1
experiment: glam_affinity_weight
origins:
  8f3d37:
    commands:
    - srnc-exp -m experiment=glam_affinity_weight threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 180
      seeds:
      - 1000
      - 1001
      - 1002
  0b4426:
    commands:
    - srnc-exp -m experiment=glam_affinity_weight threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 120
      seeds:
      - 1000
      - 1001
      - 1002
