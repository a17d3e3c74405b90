experiment: glam_embeddings
origins:
  dd3ae6:
    commands:
    - srnc-exp -m experiment=glam_embeddings logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 60
      seeds:
      - 1000
      - 1001
      - 1002
  cf54d2:
    commands:
    - srnc-exp -m experiment=glam_embeddings logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
