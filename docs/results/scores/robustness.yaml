format: 1
experiment: robustness
origins:
  4be041:
    commands:
    - srnc-exp -m experiment=robustness threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      caveat: its rows and labels were drawn anew
  404ba1:
    commands:
    - srnc-exp -m experiment=robustness method=SRNC threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      caveat: its rows and labels were drawn anew
