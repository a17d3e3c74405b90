# Some classes have no training labels, and must be recognised as `unknown`.
_target_: srnc_exp.shifts.open_set.OpenSet
num_hidden: ${oc.select:dataset.hints.num_hidden,0} # the seed picks which
hidden: null # class names, instead of num_hidden
val_unknown: true # false: no validation label of a hidden class either
oracle: false # true: training labels for `unknown`
