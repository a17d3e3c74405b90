format: 1
experiment: shift_by_graph
origins:
  9c2012:
    commands:
    - srnc-exp -m experiment=shift_by_graph threads=1 logger=none
    - srnc-exp -m experiment=shift_by_graph dataset=banking threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
  715cbe:
    commands:
    - srnc-exp -m experiment=shift_by_graph threads=1 logger=none
    - srnc-exp -m experiment=shift_by_graph dataset=banking threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
    details:
      caveat: its rows and labels were drawn anew
