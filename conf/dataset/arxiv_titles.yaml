# 33,868 arXiv papers in 39 categories, with titles, citations and years.
_target_: srnc_exp.datasets.arxiv_titles.ArxivTitles
split_seed: null
labels_per_class: null
hints:
  ngrams: false # words alone
  num_hidden: 10
  train_end: 2016
  val_end: 2017
  test_ends: [2019, 2021, 2023]
