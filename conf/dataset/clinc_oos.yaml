# CLINC's 150 intents, and 1,200 test requests of the class `oos` that fit none of them.
_target_: srnc_exp.datasets.intents.Intents
name: clinc_oos
split_seed: null # draws the rows of labels_per_class
labels_per_class: null # null: every training row has its label
hints:
  num_hidden: 38
