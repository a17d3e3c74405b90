format: 1
experiment: glam_choices
tested: val_micro_f1
origins:
  17b44a:
    commands:
    - srnc-exp -m experiment=glam_choices threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
  028224:
    commands:
    - srnc-exp -m experiment=glam_choices 'method=GCN,"GCN'"'"'s settings, affinity weight 0","GCN'"'"'s settings, affinity weight 0.3"' logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 500
      seeds:
      - 1000
      - 1001
      - 1002
