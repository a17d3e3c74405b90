format: 1
experiment: glam_ablation
origins:
  9a9c22:
    commands:
    - srnc-exp -m experiment=glam_ablation dataset=cora,citeseer,acm logger=none threads=1
    - srnc-exp -m experiment=glam_ablation dataset=dblp logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 500
      seeds:
      - 1000
      - 1001
      - 1002
  91d911:
    commands:
    - srnc-exp -m experiment=glam_ablation dataset=cora,citeseer,acm logger=none threads=1
    - srnc-exp -m experiment=glam_ablation dataset=dblp logger=none threads=1
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 501
      seeds:
      - 1000
      - 1001
      - 1002
