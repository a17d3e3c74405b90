# The dataset's own split of one graph.
_target_: srnc_exp.shifts.none.NoShift
