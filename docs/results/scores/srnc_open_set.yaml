format: 1
experiment: srnc_open_set
origins:
  159ef9:
    commands:
    - srnc-exp -m experiment=srnc_open_set method=SRNC threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set method=GCN-IID,GCN-THS,GCN-DOC,DGI-IID,DGI-THS,DGI-DOC threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set method=GCN-PGL,OpenWGL threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set 'method="SRNC, paper'"'"'s settings","SRNC, paper'"'"'s settings, no collapse term"' threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set 'method=SRNC Ep.1,SRNC w.o Φ' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 0
  7af5e9:
    commands:
    - srnc-exp -m experiment=srnc_open_set method=DGI-IID,DGI-THS,DGI-DOC,GCN-IID,GCN-THS,GCN-DOC,GCN-PGL,OpenWGL threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set 'method=SRNC,SRNC Ep.1,SRNC w.o Φ' threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set model=srnc dataset=pubmed threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
      seeds:
      - 1000
      - 1001
      experiment: srnc_open_set
    details:
      oracle: true
  fb9a86:
    commands:
    - srnc-exp -m experiment=srnc_open_set method=DGI-IID,DGI-THS,DGI-DOC,GCN-IID,GCN-THS,GCN-DOC,GCN-PGL,OpenWGL threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set 'method=SRNC,SRNC Ep.1,SRNC w.o Φ' threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set model=srnc dataset=pubmed threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
      seeds:
      - 1000
      - 1001
      experiment: srnc_open_set
  abf404:
    commands:
    - srnc-exp -m experiment=srnc_open_set method=DGI-IID,DGI-THS,DGI-DOC,GCN-IID,GCN-THS,GCN-DOC,GCN-PGL,OpenWGL threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set 'method=SRNC,SRNC Ep.1,SRNC w.o Φ' threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set model=srnc dataset=pubmed threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  90514b:
    commands:
    - srnc-exp -m experiment=srnc_open_set method=DGI-IID,DGI-THS,DGI-DOC,GCN-IID,GCN-THS,GCN-DOC,GCN-PGL,OpenWGL threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set 'method=SRNC,SRNC Ep.1,SRNC w.o Φ' threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set model=srnc dataset=pubmed threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 0
