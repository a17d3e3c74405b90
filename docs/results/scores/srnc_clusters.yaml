format: 1
experiment: srnc_clusters
origins:
  f7abda:
    commands:
    - srnc-exp -m experiment=srnc_clusters threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
tables:
  difference:
    header:
    - Data
    - Metric
    - K=7 minus K=16
    - Pairs
    - Published
    rows:
    - - cora, 1 hidden class
      - Micro-F1
      - +0.6 ± 1.7
      - '7'
      - '+4.7'
    - - cora, 1 hidden class
      - Macro-F1
      - +0.6 ± 1.5
      - '7'
      - '+3.8'
    - - cora, 3 hidden classes
      - Micro-F1
      - −0.8 ± 3.2
      - '7'
      - '+1.6'
    - - cora, 3 hidden classes
      - Macro-F1
      - −0.2 ± 3.5
      - '7'
      - '+1.1'
    note: Mean ± standard deviation of the differences, over the seeds that both rows share.
