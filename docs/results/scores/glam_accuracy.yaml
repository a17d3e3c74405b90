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
  df4136:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
      seeds:
      - 1000
  3fe8c7:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 50
      seeds:
      - 1000
  b531ba:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
      seeds:
      - 1000
      - 1001
      - 1002
  95dca2:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 50
      seeds:
      - 1000
      - 1001
      - 1002
  8f9d34:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 60
      seeds:
      - 1000
      - 1001
      - 1002
  154b29:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn logger=none threads=1 launcher=parallel
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 30
      seeds:
      - 1000
      - 1001
      - 1002
