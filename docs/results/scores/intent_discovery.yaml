experiment: intent_discovery
origins:
  acf689:
    commands:
    - srnc-exp -m experiment=intent_discovery 'method=Recommended,"Recommended, told the count","k-means, told the count"' logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
