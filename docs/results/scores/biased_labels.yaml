format: 1
experiment: biased_labels
origins:
  5e779f:
    commands:
    - srnc-exp -m experiment=biased_labels method=GCN,GCN-CMD,GCN-DANN,GCN-SRGNN,GCN-VREx dataset=cora,citeseer,pubmed threads=1 logger=none
    - srnc-exp -m experiment=biased_labels method=GCN dataset=amazon_photo threads=1 logger=none
    - srnc-exp -m experiment=biased_labels method=GCN-EERM dataset=cora,citeseer threads=1 logger=none
    - srnc-exp -m experiment=biased_labels method=SRNC threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  93bcf7:
    commands:
    - srnc-exp -m experiment=biased_labels method=SRNC threads=1 logger=none
    - srnc-exp -m experiment=biased_labels method=Self-training dataset=cora,citeseer,pubmed threads=1 logger=none
    - srnc-exp -m experiment=biased_labels 'method="SRNC, paper'"'"'s settings"' dataset=cora,citeseer 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  1bed74:
    commands:
    - srnc-exp -m experiment=biased_labels method=SRNC threads=1 logger=none
    - srnc-exp -m experiment=biased_labels method=Self-training dataset=cora,citeseer,pubmed threads=1 logger=none
    - srnc-exp -m experiment=biased_labels 'method="SRNC, paper'"'"'s settings"' dataset=cora,citeseer 'seed=range(5)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 0
  ba063b:
    commands:
    - srnc-exp -m experiment=biased_labels method=Recommended threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  deca56:
    commands:
    - srnc-exp -m experiment=biased_labels dataset=amazon_photo method=GCN-CMD,GCN-DANN,GCN-SRGNN,GCN-VREx,Self-training threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  3b969b:
    commands:
    - srnc-exp -m experiment=biased_labels dataset=cora,citeseer,pubmed method=GCN,GCN-CMD,GCN-DANN,GCN-SRGNN,GCN-VREx threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
