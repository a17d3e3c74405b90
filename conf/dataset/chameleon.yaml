# 890 Wikipedia pages in 5 classes of traffic, without duplicates. Most edges join unlike classes.
_target_: srnc_exp.datasets.heterophilous.Heterophilous
name: chameleon
split_seed: null # which of the ten published splits, from 0
labels_per_class: null # draw a split instead
hints:
  num_hidden: 2
