format: 1
experiment: glam_accuracy
origins:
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
  e26bfd:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      deterministic: true
  6811e3:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 20
      seeds:
      - 1000
  5ab30d:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  5b79ff:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
      seeds:
      - 1000
  1be685:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
      seeds:
      - 1000
  eaa2fb:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 20
      seeds:
      - 1000
      - 1001
      - 1002
  1e09cd:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 40
      seeds:
      - 1000
      - 1001
