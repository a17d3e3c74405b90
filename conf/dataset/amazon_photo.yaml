# 7,650 products in 8 classes, linked where they are bought together. The split is drawn.
defaults: [pyg, _self_]
source: {_target_: torch_geometric.datasets.Amazon, name: Photo}
hints:
  num_hidden: 3
