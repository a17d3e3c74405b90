# 169,343 papers in 40 classes, with citations, years and OGB's split.
_target_: srnc_exp.datasets.ogbn_arxiv.OgbnArxiv
split_seed: null
labels_per_class: null
hints:
  num_hidden: 10
  train_end: 2010
  val_end: 2014
  test_ends: [2016, 2018, 2020]
