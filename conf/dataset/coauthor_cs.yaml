# 18,333 authors in 15 fields, linked by joint papers. The split is drawn.
defaults: [pyg, _self_]
source: {_target_: torch_geometric.datasets.Coauthor, name: CS}
hints:
  num_hidden: 4
