# 2,449,029 products in 47 classes, linked by purchases, with OGB's split by sales rank.
_target_: srnc_exp.datasets.ogbn_products.OgbnProducts
split_seed: null
labels_per_class: null
hints:
  num_hidden: 10
