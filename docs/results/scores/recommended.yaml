format: 1
experiment: recommended
tested: micro_f1
origins:
  f2545a:
    commands:
    - srnc-exp -m experiment=recommended threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
  c3e12c:
    commands:
    - srnc-exp -m experiment=recommended method=SRNC dataset=cora,citeseer,pubmed threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  393ef0:
    commands:
    - srnc-exp -m experiment=recommended method=Recommended threads=1 logger=none
    - srnc-exp -m experiment=recommended 'method=SRNC (kNN)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
