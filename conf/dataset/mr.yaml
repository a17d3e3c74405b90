# 10,662 sentences of film reviews in 2 classes, as word counts, with no graph.
_target_: srnc_exp.datasets.corpora.Corpus
name: mr
label_share: 0.05 # of each class's training documents; guessed, as the GLAM paper does not state it
split_seed: null
labels_per_class: null # a count, instead of label_share
hints:
  num_hidden: 0
  scaling: tfidf
