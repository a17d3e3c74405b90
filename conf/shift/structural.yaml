# Train on one end of the graph and test on the other (Bazhenov et al., 2023).
_target_: srnc_exp.shifts.structural.Structural
by: locality # popularity, locality, density or degree
shifted_validation: false # true: validate on nodes between the two ends, not on the training end
