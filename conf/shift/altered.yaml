# GNNSafe's other tests: every node of an altered copy of the graph is new.
_target_: srnc_exp.shifts.altered.Altered
what: structure # or features
train_share: null # of the labelled nodes, drawn by the seed; null: the dataset's own split
val_share: 0.1 # with train_share
