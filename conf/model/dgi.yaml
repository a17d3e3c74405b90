# A classifier on frozen DGI embeddings: short for `model=gcn backbone=dgi`.
defaults:
  - gcn
  - _self_
  - override /backbone@_global_.backbone: dgi
