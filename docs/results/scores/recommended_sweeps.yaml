format: 1
experiment: recommended_sweeps
origins:
  22407f:
    commands:
    - srnc-exp -m experiment=recommended_sweeps threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      caveat: its rows and labels were drawn anew
