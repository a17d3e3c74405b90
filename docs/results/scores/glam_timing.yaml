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
  cd173b:
    commands:
    - srnc-exp -m experiment=glam_timing threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
  d35817:
    commands:
    - srnc-exp -m experiment=glam_timing threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 50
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
      - 9×
      - 29×
    - - IDGL
      - citeseer
      - 17×
      - 18×
    - - IDGL
      - pubmed
      - 8×
      - 23×
    - - IDGL
      - acm
      - 20×
      - 42×
    - - IDGL
      - dblp
      - 52×
      - 18×
    - - LDS
      - cora
      - 62×
      - 62×
    - - LDS
      - citeseer
      - 212×
      - 31×
    - - LDS
      - acm
      - 64×
      - 44×
    - - LDS
      - dblp
      - 762×
      - 69×
    note: Seconds themselves depend on the hardware.
