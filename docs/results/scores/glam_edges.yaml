experiment: glam_edges
tested: weighted_homophily
origins:
  d6bf0c:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      deterministic: true
  c0f602:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
  e8cda2:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  8596f7:
    commands:
    - srnc-exp -m experiment=glam_edges model=glam_paper,gcn logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
      seeds:
      - 1000
      - 1001
      - 1002
  d85ff9:
    commands:
    - srnc-exp -m experiment=glam_edges model=glam_paper,gcn logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 50
      seeds:
      - 1000
      - 1001
      - 1002
  258fed:
    commands:
    - srnc-exp -m experiment=glam_edges model=glam_paper,gcn logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 60
      seeds:
      - 1000
      - 1001
      - 1002
  4ca394:
    commands:
    - srnc-exp -m experiment=glam_edges model=glam_paper,gcn logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 30
      seeds:
      - 1000
      - 1001
      - 1002
