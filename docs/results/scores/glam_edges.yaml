format: 1
experiment: glam_edges
origins:
  e8cda2:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  32eb3c:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 500
      seeds:
      - 1000
      - 1001
      - 1002
  ae0e2f:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 200
      seeds:
      - 1000
      - 1001
      - 1002
  '208929':
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
      seeds:
      - 1000
  8a6b7c:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 180
      seeds:
      - 1000
      - 1001
      - 1002
  63aee9:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 50
      seeds:
      - 1000
      - 1001
      - 1002
  a2dfb0:
    commands:
    - srnc-exp -m experiment=glam_edges model=gat,supergat dataset=pubmed threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 6
      seeds:
      - 1000
