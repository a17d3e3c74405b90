format: 1
experiment: recommended_ablation
origins:
  373ed9:
    commands:
    - srnc-exp -m experiment=recommended_ablation logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
