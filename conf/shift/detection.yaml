# GNNSafe's protocol: every node of a hidden class is tested, and none of them validates.
_target_: srnc_exp.shifts.detection.Detection
num_hidden: ${oc.select:dataset.hints.num_hidden,0} # the seed picks which
hidden: null # class names, instead of num_hidden
unscored: null # classes whose nodes stay in the graph, but are neither labelled nor tested
train_share: null # of the known nodes, drawn by the seed; null: the dataset's own split
val_share: 0.1 # with train_share
