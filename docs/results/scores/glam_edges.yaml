format: 1
experiment: glam_edges
tested: weighted_homophily
origins:
  d6bf0c:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      deterministic: true
  c0f602:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
  e8cda2:
    commands:
    - srnc-exp -m experiment=glam_edges threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  75185a:
    commands:
    - srnc-exp -m experiment=glam_edges model=glam_paper,gcn dataset=cora,citeseer,acm,pubmed logger=none threads=1
    - srnc-exp -m experiment=glam_edges model=glam_paper,gcn dataset=dblp logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 500
      seeds:
      - 1000
      - 1001
      - 1002
  79358a:
    commands:
    - srnc-exp -m experiment=glam_edges model=glam_paper,gcn dataset=cora,citeseer,acm,pubmed logger=none threads=1
    - srnc-exp -m experiment=glam_edges model=glam_paper,gcn dataset=dblp logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 200
      seeds:
      - 1000
      - 1001
      - 1002
  84e638:
    commands:
    - srnc-exp -m experiment=glam_edges model=glam_paper,gcn dataset=cora,citeseer,acm,pubmed logger=none threads=1
    - srnc-exp -m experiment=glam_edges model=glam_paper,gcn dataset=dblp logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 501
      seeds:
      - 1000
      - 1001
      - 1002
