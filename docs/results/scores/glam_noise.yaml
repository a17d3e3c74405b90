format: 1
experiment: glam_noise
origins:
  63da89:
    commands:
    - srnc-exp -m experiment=glam_noise threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
    details:
      oracle: true
