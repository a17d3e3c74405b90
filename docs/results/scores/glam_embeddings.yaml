format: 1
experiment: glam_embeddings
origins:
  608e36:
    commands:
    - srnc-exp -m experiment=glam_embeddings logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 501
      seeds:
      - 1000
      - 1001
      - 1002
  40e37b:
    commands:
    - srnc-exp -m experiment=glam_embeddings logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
