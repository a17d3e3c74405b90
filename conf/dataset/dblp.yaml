# 4,057 authors in 4 classes, linked by shared papers. The split is drawn: none is published.
_target_: srnc_exp.datasets.han.Dblp
split_seed: null
labels_per_class: null
hints:
  num_hidden: 1
