# Train on an early snapshot and test on later ones. Each end is a last year or date.
_target_: srnc_exp.shifts.temporal.Temporal
train_end: ${oc.select:dataset.hints.train_end,null}
val_end: ${oc.select:dataset.hints.val_end,null}
test_ends: ${oc.select:dataset.hints.test_ends,null}
