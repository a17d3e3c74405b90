format: 1
experiment: recommended_closed_set
origins:
  bae3d9:
    commands:
    - srnc-exp -m experiment=recommended_closed_set threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  6ce507:
    commands:
    - srnc-exp -m experiment=recommended_closed_set threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      deterministic: true
  88553f:
    commands:
    - srnc-exp -m experiment=recommended_closed_set dataset=acmv9,citationv1,dblpv7 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
