format: 1
experiment: robustness
origins:
  7b93c6:
    commands:
    - srnc-exp -m experiment=robustness logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      caveat: its rows and labels were drawn anew
  67a80f:
    commands:
    - srnc-exp -m experiment=robustness method=Recommended,SRNC threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      caveat: its rows and labels were drawn anew
  246fd8:
    commands:
    - srnc-exp -m experiment=robustness method=Recommended threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      caveat: its rows and labels were drawn anew
