# 7,600 actors in 5 classes, linked where they share a Wikipedia page. Most edges join unlike classes.
_target_: srnc_exp.datasets.heterophilous.Heterophilous
name: actor
split_seed: null # which of the ten published splits, from 0
labels_per_class: null # draw a split instead
hints:
  num_hidden: 2
