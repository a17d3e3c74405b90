format: 1
experiment: glam_ablation
origins:
  5b3594:
    commands:
    - srnc-exp -m experiment=glam_ablation threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 180
      seeds:
      - 1000
      - 1001
      - 1002
