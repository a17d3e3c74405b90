format: 1
experiment: new_classes
origins:
  6706cd:
    commands:
    - srnc-exp -m experiment=new_classes method=Recommended threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  80bb74:
    commands:
    - srnc-exp -m experiment=new_classes method=SRNC threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
