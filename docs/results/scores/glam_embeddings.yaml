format: 1
experiment: glam_embeddings
origins:
  '991829':
    commands:
    - srnc-exp -m experiment=glam_embeddings threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 120
      seeds:
      - 1000
      - 1001
      - 1002
  2665af:
    commands:
    - srnc-exp -m experiment=glam_embeddings threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 6
      seeds:
      - 1000
