experiment: glam_affinity_weight
origins:
  bdf018:
    commands:
    - srnc-exp -m experiment=glam_affinity_weight logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 60
      seeds:
      - 1000
      - 1001
      - 1002
