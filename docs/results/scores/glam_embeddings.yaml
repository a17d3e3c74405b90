experiment: glam_embeddings
origins:
  ff3b79:
    commands:
    - srnc-exp -m experiment=glam_embeddings threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
  daece4:
    commands:
    - srnc-exp -m experiment=glam_embeddings threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
