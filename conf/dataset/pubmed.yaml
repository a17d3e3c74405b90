# 19,717 papers in 3 classes, with citations, years and Planetoid's public split.
_target_: srnc_exp.datasets.planetoid.Planetoid
name: pubmed
split_seed: null
labels_per_class: null
hints:
  num_hidden: 1
  train_end: 1989
  val_end: 1995
  test_ends: [2001, 2006, 2010]
  label_sets: pubmed
