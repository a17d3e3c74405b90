format: 1
experiment: glam_timing
origins:
  a3648d:
    commands:
    - srnc-exp -m experiment=glam_timing threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  122ad5:
    commands:
    - srnc-exp -m experiment=glam_timing threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 0
  e6aaf2:
    commands:
    - srnc-exp -m experiment=glam_timing threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 120
      seeds:
      - 1000
      - 1001
      - 1002
  80a103:
    commands:
    - srnc-exp -m experiment=glam_timing threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 50
      seeds:
      - 1000
      - 1001
      - 1002
  ba4c6d:
    commands:
    - srnc-exp -m experiment=glam_timing method=LDS dataset=cora,acm threads=1 logger=none
    - srnc-exp -m experiment=glam_timing method=LDS dataset=citeseer,dblp threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
tables:
  ratios:
    header:
    - Method
    - Data
    - Time over GLAM's
    - Published
    rows:
    - - IDGL
      - pubmed
      - 19×
      - 23×
    note: Seconds themselves depend on the hardware.
