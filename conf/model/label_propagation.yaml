# Labels spread along the edges (Zhou et al., 2004).
_target_: srnc_exp.models.semi_supervised.label_propagation.LabelPropagation
alpha: null # the neighbours' share; null: the best of 0.01 to 0.99 on validation
iterations: 30
