experiment: glam_ablation
tested: micro_f1
origins:
  1370e0:
    commands:
    - srnc-exp -m experiment=glam_ablation threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
