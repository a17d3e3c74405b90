experiment: recommended_ablation
tested: micro_f1
origins:
  e4c787:
    commands:
    - srnc-exp -m experiment=recommended_ablation threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
