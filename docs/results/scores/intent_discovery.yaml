format: 1
experiment: intent_discovery
origins:
  8786db:
    commands:
    - srnc-exp -m experiment=intent_discovery 'method=Recommended,"Recommended, told the count","k-means, told the count"' logger=none
    - srnc-exp -m experiment=intent_discovery 'method="Recommended, all-mpnet-base-v2"' dataset=banking logger=none
    - srnc-exp -m experiment=intent_discovery model=srnc logger=none
    - srnc-exp -m experiment=intent_discovery 'method="Recommended, all-mpnet-base-v2"' dataset=clinc logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
