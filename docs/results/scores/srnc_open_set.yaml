format: 1
experiment: srnc_open_set
origins:
  ae4b5b:
    commands:
    - srnc-exp -m experiment=srnc_open_set threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
      seeds:
      - 1000
      - 1001
      experiment: srnc_open_set
    details:
      oracle: true
  '480513':
    commands:
    - srnc-exp -m experiment=srnc_open_set threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
      seeds:
      - 1000
      - 1001
      experiment: srnc_open_set
  f1395c:
    commands:
    - srnc-exp -m experiment=srnc_open_set threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  d0c530:
    commands:
    - srnc-exp -m experiment=srnc_open_set threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 0
