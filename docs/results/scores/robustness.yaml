format: 1
experiment: robustness
origins:
  7b93c6:
    commands:
    - srnc-exp -m experiment=robustness logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      caveat: its rows and labels were drawn anew
  9d92fb:
    commands:
    - srnc-exp -m experiment=robustness dataset=actor method=Recommended logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      caveat: its rows and labels were drawn anew
