experiment: mine
origins:
  ec47a5:
    commands:
    - srnc-exp -m --config-dir my_conf experiment=mine logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 2
      seeds:
      - 1000
      experiment: mine
