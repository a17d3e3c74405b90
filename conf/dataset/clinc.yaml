# 22,500 requests to an assistant in 150 intents, as text, with no graph.
_target_: srnc_exp.datasets.intents.Intents
name: clinc
split_seed: null # draws the rows of labels_per_class
labels_per_class: null # null: every training row has its label
hints:
  num_hidden: 38
