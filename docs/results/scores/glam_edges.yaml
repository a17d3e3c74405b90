experiment: glam_edges
tested: weighted_homophily
origins:
  d6bf0c:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      deterministic: true
  ea3d1c:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
  c0f602:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
  9e50a3:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 50
  e8cda2:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
