# Any scikit-learn classifier. Write `defaults: [sklearn, _self_]` and give `estimator`.
_target_: srnc_exp.models.estimator.Estimator
estimator: # with the classifier's own arguments
  _target_: sklearn.linear_model.LogisticRegression
false_alarms: 0.05 # with no unknown validation label: the share of known nodes that may be flagged
hints:
  graph: none
