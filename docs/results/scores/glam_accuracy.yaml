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
  7dd8c0:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=acm seed=3 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      deterministic: true
  397c2b:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=acm seed=3 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 20
      seeds:
      - 1000
  c3978a:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=acm seed=3 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  d12255:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=acm seed=3 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 100
      seeds:
      - 1000
  8b28c5:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=acm seed=3 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
      seeds:
      - 1000
  b2c525:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=acm seed=3 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 20
      seeds:
      - 1000
      - 1001
      - 1002
  fa383e:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=logreg,mlp,label_propagation,manireg,semiemb threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=manireg,gat dataset=dblp features=raw threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=boosted dataset=acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=cora,citeseer seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=dblp seed=3,4 threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=lds features=raw dataset=acm seed=3 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 40
      seeds:
      - 1000
      - 1001
  67811d:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=cora,citeseer,acm,dblp threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=gat,supergat dataset=pubmed threads=1 logger=none
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=pubmed features=raw threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 6
      seeds:
      - 1000
