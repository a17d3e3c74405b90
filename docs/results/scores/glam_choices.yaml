experiment: glam_choices
tested: val_micro_f1
origins:
  17b44a:
    commands:
    - srnc-exp -m experiment=glam_choices threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
