# Train on the dataset's graph and test on another one with the same features and classes.
_target_: srnc_exp.shifts.cross_graph.CrossGraph
target: ${oc.select:dataset.hints.target,null} # a dataset, or a .yaml file written like one
all_labels: true # train on every source label outside validation; false: the dataset's training set
hints:
  second_dataset: target
