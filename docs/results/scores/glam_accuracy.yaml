format: 1
experiment: glam_accuracy
origins:
  dc2d59:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  30a84a:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam,gcn features=boosted threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=glam,gcn features=raw threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 500
      seeds:
      - 1000
      - 1001
      - 1002
  fe89b3:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam,gcn features=boosted threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=glam,gcn features=raw threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 200
      seeds:
      - 1000
      - 1001
      - 1002
  05a283:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam,gcn features=boosted threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=glam,gcn features=raw threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 120
      seeds:
      - 1000
      - 1001
      - 1002
  4d81d1:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam,gcn features=boosted threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=glam,gcn features=raw threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 50
      seeds:
      - 1000
      - 1001
      - 1002
  d4dac3:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=glam,gcn features=boosted threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=glam,gcn features=raw threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 180
      seeds:
      - 1000
      - 1001
      - 1002
  '252838':
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      deterministic: true
  9e7384:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 20
      seeds:
      - 1000
  411e59:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  e00999:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
      seeds:
      - 1000
  ebe031:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 20
      seeds:
      - 1000
      - 1001
      - 1002
  06de21:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=pubmed device=cuda threads=1 logger=none launcher=parallel launcher.workers=3 launcher.workers_per_gpu=3
    - srnc-exp -m experiment=glam_accuracy model=lds dataset=cora,citeseer,acm,dblp 'seed=range(3)' device=cuda threads=1 logger=none launcher=parallel launcher.workers=4 launcher.workers_per_gpu=4
    - srnc-exp -m experiment=glam_accuracy model=lds dataset=dblp,acm,citeseer,cora seed=3,4 device=cuda threads=1 logger=none launcher=parallel launcher.workers=6 launcher.workers_per_gpu=6
    hardware: Intel(R) Xeon(R) Processor, 16 cores, 125.8 GB, NVIDIA H100 80GB HBM3
  afa025:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=pubmed device=cuda threads=1 logger=none launcher=parallel launcher.workers=3 launcher.workers_per_gpu=3
    - srnc-exp -m experiment=glam_accuracy model=lds dataset=cora,citeseer,acm,dblp 'seed=range(3)' device=cuda threads=1 logger=none launcher=parallel launcher.workers=4 launcher.workers_per_gpu=4
    - srnc-exp -m experiment=glam_accuracy model=lds dataset=dblp,acm,citeseer,cora seed=3,4 device=cuda threads=1 logger=none launcher=parallel launcher.workers=6 launcher.workers_per_gpu=6
    hardware: Intel(R) Xeon(R) Processor, 16 cores, 125.8 GB, NVIDIA H100 80GB HBM3
    budget:
      trials: 0
