format: 1
experiment: ood_detection
origins:
  0f77ed:
    commands:
    - srnc-exp -m experiment=ood_detection dataset=cora model=msp,energy,mahalanobis,gnnsafe,srnc threads=1 logger=none
    - srnc-exp -m experiment=ood_detection dataset=amazon_photo threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  246f47:
    commands:
    - srnc-exp -m experiment=ood_detection method=SRNC threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  40ec95:
    commands:
    - srnc-exp -m experiment=ood_detection method=Recommended threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  1dc09f:
    commands:
    - srnc-exp -m experiment=ood_detection method=MSP,Energy,Mahalanobis,GNNSafe dataset=coauthor_cs threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
