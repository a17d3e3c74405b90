experiment: glam_accuracy
tested: micro_f1
origins:
  f12dbc:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      deterministic: true
  6a4ede:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 20
  3b5138:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 20
    details:
      deterministic: true
  16e2b8:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
  59dcd0:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
  bd7453:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 50
  dc2d59:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  ea3b98:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 0
