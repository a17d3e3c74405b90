# Logistic regression on each node's own features.
_target_: srnc_exp.models.supervised.logreg.LogReg
inverse_penalty: null # scikit-learn's C; null: the best power of ten from 1e-4 to 1e4 on validation
iterations: 300
hints:
  graph: none
