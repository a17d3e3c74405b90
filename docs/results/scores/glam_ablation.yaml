experiment: glam_ablation
origins:
  6bbbb1:
    commands:
    - srnc-exp -m experiment=glam_ablation logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 60
      seeds:
      - 1000
      - 1001
      - 1002
