format: 1
experiment: glam_text
origins:
  59f96a:
    commands:
    - srnc-exp -m experiment=glam_text model=glam threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  7d486d:
    commands:
    - srnc-exp -m experiment=glam_text model=glam threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 120
      seeds:
      - 1000
      - 1001
      - 1002
  1d1efb:
    commands:
    - srnc-exp -m experiment=glam_text model=glam threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 180
      seeds:
      - 1000
      - 1001
      - 1002
  08674a:
    commands:
    - srnc-exp -m experiment=glam_text model=mlp,semiemb,curriculum,ict dataset=acm,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_text model=g3nn,bgcn,gam,gam_star dataset=acm,citeseer threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 20
      seeds:
      - 1000
  9b2554:
    commands:
    - srnc-exp -m experiment=glam_text model=mlp,semiemb,curriculum,ict dataset=acm,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_text model=g3nn,bgcn,gam,gam_star dataset=acm,citeseer threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
      seeds:
      - 1000
  4f9d12:
    commands:
    - srnc-exp -m experiment=glam_text model=mlp,semiemb,curriculum,ict dataset=acm,citeseer threads=1 logger=none
    - srnc-exp -m experiment=glam_text model=g3nn,bgcn,gam,gam_star dataset=acm,citeseer threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  '323848':
    commands:
    - srnc-exp -m experiment=glam_text dataset=mr,ohsumed,20ng model=mlp,semiemb,curriculum,ict,g3nn,bgcn,gam,gam_star device=cuda threads=1 logger=none launcher=parallel launcher.workers=6 launcher.workers_per_gpu=6
    - srnc-exp -m experiment=glam_text model=idgl dataset=mr,ohsumed device=cuda threads=1 logger=none launcher=parallel launcher.workers=6 launcher.workers_per_gpu=6
    - srnc-exp -m experiment=glam_text model=idgl dataset=20ng run_skipped=true device=cuda threads=1 logger=none launcher=parallel launcher.workers=6 launcher.workers_per_gpu=6
    hardware: Intel(R) Xeon(R) Processor, 16 cores, 125.8 GB, NVIDIA H100 80GB HBM3
    budget:
      trials: 10
      seeds:
      - 1000
  0798d2:
    commands:
    - srnc-exp -m experiment=glam_text dataset=mr,ohsumed,20ng model=mlp,semiemb,curriculum,ict,g3nn,bgcn,gam,gam_star device=cuda threads=1 logger=none launcher=parallel launcher.workers=6 launcher.workers_per_gpu=6
    - srnc-exp -m experiment=glam_text model=idgl dataset=mr,ohsumed device=cuda threads=1 logger=none launcher=parallel launcher.workers=6 launcher.workers_per_gpu=6
    - srnc-exp -m experiment=glam_text model=idgl dataset=20ng run_skipped=true device=cuda threads=1 logger=none launcher=parallel launcher.workers=6 launcher.workers_per_gpu=6
    hardware: Intel(R) Xeon(R) Processor, 16 cores, 125.8 GB, NVIDIA H100 80GB HBM3
  06de21:
    commands:
    - srnc-exp -m experiment=glam_accuracy model=idgl dataset=pubmed device=cuda threads=1 logger=none launcher=parallel launcher.workers=3 launcher.workers_per_gpu=3
    - srnc-exp -m experiment=glam_accuracy model=lds dataset=cora,citeseer,acm,dblp 'seed=range(3)' device=cuda threads=1 logger=none launcher=parallel launcher.workers=4 launcher.workers_per_gpu=4
    - srnc-exp -m experiment=glam_accuracy model=lds dataset=dblp,acm,citeseer,cora seed=3,4 device=cuda threads=1 logger=none launcher=parallel launcher.workers=6 launcher.workers_per_gpu=6
    hardware: Intel(R) Xeon(R) Processor, 16 cores, 125.8 GB, NVIDIA H100 80GB HBM3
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
  b791c9:
    commands:
    - srnc-exp -m experiment=glam_text model=idgl dataset=acm,citeseer threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 6
      seeds:
      - 1000
