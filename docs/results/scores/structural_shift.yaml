format: 1
experiment: structural_shift
origins:
  746bf6:
    commands:
    - srnc-exp -m experiment=structural_shift method=SRNC threads=1 logger=none
    - srnc-exp -m experiment=structural_shift method=Self-training dataset=citeseer,amazon_photo threads=1 logger=none
    - srnc-exp -m experiment=structural_shift 'method="SRNC, paper'"'"'s settings"' dataset=citeseer 'seed=range(2)' threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  e691fd:
    commands:
    - srnc-exp -m experiment=structural_shift method=Recommended threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  54bca0:
    commands:
    - srnc-exp -m experiment=structural_shift 'method="SRNC, paper'"'"'s settings"' dataset=citeseer 'seed=range(3)' experiment=structural_shift threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    budget:
      trials: 0
  aa98a4:
    commands:
    - srnc-exp -m experiment=structural_shift method=GCN,GCN-CMD,GCN-DANN,GCN-SRGNN,GCN-VREx,GCN-EERM threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
