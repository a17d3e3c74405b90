# 1,797 images of digits, 8 × 8 pixels, with no graph. Ships with scikit-learn.
_target_: srnc_exp.datasets.digits.Digits
split_seed: null
labels_per_class: null
hints:
  num_hidden: 3
