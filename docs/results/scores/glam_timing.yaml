format: 1
experiment: glam_timing
origins:
  ba4c6d:
    commands:
    - srnc-exp -m experiment=glam_timing method=LDS dataset=cora,acm threads=1 logger=none
    - srnc-exp -m experiment=glam_timing method=LDS dataset=citeseer,dblp threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  66e75d:
    commands:
    - srnc-exp -m experiment=glam_timing method=GLAM,IDGL threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 6
      seeds:
      - 1000
  6d578e:
    commands:
    - srnc-exp -m experiment=glam_timing method=GLAM,IDGL threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 120
      seeds:
      - 1000
      - 1001
      - 1002
  e86520:
    commands:
    - srnc-exp -m experiment=glam_timing method=GLAM,IDGL threads=1 logger=none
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
      - 21×
      - 29×
    - - IDGL
      - citeseer
      - 31×
      - 18×
    - - IDGL
      - pubmed
      - 70×
      - 23×
    - - IDGL
      - acm
      - 60×
      - 42×
    - - IDGL
      - dblp
      - 39×
      - 18×
    - - LDS
      - cora
      - 83×
      - 62×
    - - LDS
      - citeseer
      - 240×
      - 31×
    - - LDS
      - acm
      - 117×
      - 44×
    - - LDS
      - dblp
      - 221×
      - 69×
    note: Seconds themselves depend on the hardware.
