# Any PyTorch Geometric dataset of one graph. Write `defaults: [pyg, _self_]` and give `source`.
_target_: srnc_exp.datasets.pyg.PyGDataset
_recursive_: false
source: # with the dataset's own arguments, apart from `root`
  _target_: torch_geometric.datasets.KarateClub
split_seed: null # which of several masks, from 0; with one or none, it draws a split
labels_per_class: null # draw a split
