# 3,327 papers in 6 classes, with citations and Planetoid's public split.
_target_: srnc_exp.datasets.planetoid.Planetoid
name: citeseer
split_seed: null
labels_per_class: null
hints:
  num_hidden: 3
  label_sets: citeseer
