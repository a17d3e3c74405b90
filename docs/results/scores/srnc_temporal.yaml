format: 1
experiment: srnc_temporal
origins:
  51e640:
    commands:
    - srnc-exp -m experiment=srnc_temporal dataset=arxiv_titles device=cuda threads=1 logger=none launcher=parallel launcher.workers=7 launcher.workers_per_gpu=7
    hardware: Intel(R) Xeon(R) Processor, 16 cores, 125.8 GB, NVIDIA H100 80GB HBM3
    budget:
      trials: 10
      seeds:
      - 1000
      experiment: srnc_temporal
  8f46d9:
    commands:
    - srnc-exp -m experiment=srnc_temporal dataset=arxiv_titles device=cuda threads=1 logger=none launcher=parallel launcher.workers=7 launcher.workers_per_gpu=7
    hardware: Intel(R) Xeon(R) Processor, 16 cores, 125.8 GB, NVIDIA H100 80GB HBM3
  acd5a6:
    commands:
    - srnc-exp -m experiment=srnc_temporal dataset=pubmed method=DGI,DGI-DANN,DGI-CMD,DGI-SRGNN,GCN,GCN-DANN,GCN-CMD,GCN-SRGNN,GCN-UDA,GCN-EERM threads=1 logger=none
    - srnc-exp -m experiment=srnc_temporal dataset=pubmed 'method=SRNC,SRNC Ep.1,SRNC w.o Φ' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  09a3a4:
    commands:
    - srnc-exp -m experiment=srnc_temporal dataset=pubmed method=DGI,DGI-DANN,DGI-CMD,DGI-SRGNN,GCN,GCN-DANN,GCN-CMD,GCN-SRGNN,GCN-UDA,GCN-EERM threads=1 logger=none
    - srnc-exp -m experiment=srnc_temporal dataset=pubmed 'method=SRNC,SRNC Ep.1,SRNC w.o Φ' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 10
      seeds:
      - 1000
      experiment: srnc_temporal
