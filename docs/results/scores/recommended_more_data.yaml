format: 1
experiment: recommended_more_data
origins:
  f52e3a:
    commands:
    - srnc-exp -m experiment=recommended_more_data threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  b09f5b:
    commands:
    - srnc-exp -m experiment=recommended_more_data dataset=acmv9 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
