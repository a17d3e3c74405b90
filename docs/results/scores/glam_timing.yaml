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
tables:
  ratios:
    header:
    - Method
    - Data
    - Time over GLAM's
    - Published
    rows:
    - - IDGL
      - cora
      - 34×
      - 29×
    - - IDGL
      - citeseer
      - 46×
      - 18×
    - - IDGL
      - pubmed
      - 19×
      - 23×
    - - IDGL
      - acm
      - 69×
      - 42×
    - - IDGL
      - dblp
      - 32×
      - 18×
    - - LDS
      - cora
      - 267×
      - 62×
    - - LDS
      - citeseer
      - 471×
      - 31×
    - - LDS
      - acm
      - 98×
      - 44×
    - - LDS
      - dblp
      - 250×
      - 69×
    note: Seconds themselves depend on the hardware.
