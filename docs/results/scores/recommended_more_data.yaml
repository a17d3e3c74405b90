format: 1
experiment: recommended_more_data
tested: micro_f1
origins:
  ccb22a:
    commands:
    - srnc-exp -m experiment=recommended_more_data accept_old_code=true threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
  f8cdd9:
    commands:
    - srnc-exp -m experiment=recommended_more_data model=recommended logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  64eef7:
    commands:
    - srnc-exp -m experiment=recommended_more_data method=SRNC threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
