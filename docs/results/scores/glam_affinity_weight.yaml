format: 1
experiment: glam_affinity_weight
origins:
  '895741':
    commands:
    - srnc-exp -m experiment=glam_affinity_weight logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 501
      seeds:
      - 1000
      - 1001
      - 1002
