experiment: glam_affinity_weight
origins:
  99b3e6:
    commands:
    - srnc-exp -m experiment=glam_affinity_weight threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
