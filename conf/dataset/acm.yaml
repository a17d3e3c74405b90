# 3,025 papers in 3 classes, linked by shared authors. The split is drawn: none is published.
_target_: srnc_exp.datasets.han.Acm
split_seed: null
labels_per_class: null
hints:
  num_hidden: 1
