# 9,360 papers in 5 classes, with citations. One of the three graphs made for shift=cross_graph.
_target_: srnc_exp.datasets.citation_domains.CitationDomain
name: acmv9
split_seed: null
labels_per_class: null
hints:
  num_hidden: 2
  target: dblpv7
