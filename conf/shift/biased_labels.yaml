# Each class is labelled in one neighbourhood only, and no label validates (Zhu et al., 2021).
_target_: srnc_exp.shifts.biased_labels.BiasedLabels
label_sets: ${oc.select:dataset.hints.label_sets,null} # the authors' 100; null: draw one by the seed
labels_per_class: null # draw a set with so many; null: 20
test_all: ${oc.select:dataset.hints.test_all,false} # test all other nodes, not just the test set
