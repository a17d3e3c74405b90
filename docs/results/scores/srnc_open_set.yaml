format: 1
experiment: srnc_open_set
tested: micro_f1
origins:
  7ad0d9:
    commands:
    - srnc-exp -m experiment=srnc_open_set threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
  9f7212:
    commands:
    - srnc-exp -m experiment=srnc_open_set threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
    budget:
      trials: 0
  e1b32a:
    commands:
    - srnc-exp -m experiment=srnc_open_set model=srnc dataset=cora seed=0 threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set 'method="SRNC, paper'"'"'s settings"' dataset=cora,citeseer,pubmed threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 0
  23e60c:
    commands:
    - srnc-exp -m experiment=srnc_open_set method=SRNC threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set method=GCN-IID,GCN-THS,GCN-DOC,DGI-IID,DGI-THS,DGI-DOC threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set method=GCN-PGL,OpenWGL threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set 'method="SRNC, paper'"'"'s settings","SRNC, paper'"'"'s settings, no collapse term"' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      oracle: true
  a0e5a3:
    commands:
    - srnc-exp -m experiment=srnc_open_set method=SRNC threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set method=GCN-IID,GCN-THS,GCN-DOC,DGI-IID,DGI-THS,DGI-DOC threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set method=GCN-PGL,OpenWGL threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set 'method="SRNC, paper'"'"'s settings","SRNC, paper'"'"'s settings, no collapse term"' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  88770e:
    commands:
    - srnc-exp -m experiment=srnc_open_set method=SRNC threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set method=GCN-IID,GCN-THS,GCN-DOC,DGI-IID,DGI-THS,DGI-DOC threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set method=GCN-PGL,OpenWGL threads=1 logger=none
    - srnc-exp -m experiment=srnc_open_set 'method="SRNC, paper'"'"'s settings","SRNC, paper'"'"'s settings, no collapse term"' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 0
