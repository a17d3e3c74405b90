format: 1
experiment: new_classes
origins:
  ea90fc:
    commands:
    - srnc-exp -m experiment=new_classes threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  6706cd:
    commands:
    - srnc-exp -m experiment=new_classes method=Recommended threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
