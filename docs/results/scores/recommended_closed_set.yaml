format: 1
experiment: recommended_closed_set
origins:
  670a39:
    commands:
    - srnc-exp -m experiment=recommended_closed_set logger=none
    - srnc-exp -m experiment=recommended_closed_set accept_old_code=true logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  f782b6:
    commands:
    - srnc-exp -m experiment=recommended_closed_set logger=none
    - srnc-exp -m experiment=recommended_closed_set accept_old_code=true logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      deterministic: true
  f38e33:
    commands:
    - srnc-exp -m experiment=recommended_closed_set model=recommended threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
