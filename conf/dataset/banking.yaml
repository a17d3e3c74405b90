# 13,083 questions to a bank in 77 intents, as text, with no graph.
_target_: srnc_exp.datasets.intents.Intents
name: banking
split_seed: null # draws the rows of labels_per_class
labels_per_class: null # null: every training row has its label
hints:
  num_hidden: 19
