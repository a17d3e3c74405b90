# 251 university web pages in 5 classes. Most edges join unlike classes.
_target_: srnc_exp.datasets.heterophilous.Heterophilous
name: wisconsin
split_seed: null # which of the ten published splits, from 0
labels_per_class: null # draw a split instead
hints:
  num_hidden: 1
