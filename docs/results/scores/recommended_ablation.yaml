format: 1
experiment: recommended_ablation
origins:
  fc49bd:
    commands:
    - srnc-exp -m experiment=recommended_ablation threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
