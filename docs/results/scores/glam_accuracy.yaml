format: 1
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
  7dfddb:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn dataset=cora,citeseer,acm,pubmed logger=none threads=1
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn dataset=dblp logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 500
      seeds:
      - 1000
      - 1001
      - 1002
  8c4b93:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn dataset=cora,citeseer,acm,pubmed logger=none threads=1
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn dataset=dblp logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 200
      seeds:
      - 1000
      - 1001
      - 1002
  d83716:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn dataset=cora,citeseer,acm,pubmed logger=none threads=1
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn dataset=dblp logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 501
      seeds:
      - 1000
      - 1001
      - 1002
  ae0dde:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn dataset=cora,citeseer,acm,pubmed logger=none threads=1
    - srnc-exp -m experiment=glam_accuracy model=glam_paper,gcn dataset=dblp logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 201
      seeds:
      - 1000
      - 1001
      - 1002
