format: 1
experiment: recommended_sweeps
origins:
  42459a:
    commands:
    - srnc-exp -m experiment=recommended_sweeps dataset=pubmed threads=1 logger=none
    - srnc-exp -m experiment=recommended_sweeps dataset=cora,digits threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      caveat: its rows and labels were drawn anew
