# 2,708 papers in 7 classes, with citations and Planetoid's public split.
_target_: srnc_exp.datasets.planetoid.Planetoid
name: cora
split_seed: null
labels_per_class: null
hints:
  num_hidden: 3
  label_sets: cora
  test_all: true # under shift=biased_labels, as its authors do
