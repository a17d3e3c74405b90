# Says `unknown` where the largest softmax probability is low (Hendrycks and Gimpel, 2017).
defaults: [gcn, _self_]
_target_: srnc_exp.models.detection.scores.MSP
hops: 0 # times that each score is mixed with the mean of its neighbours' scores
own_weight: 0.5 # in that mix
false_alarms: 0.05 # with no unknown validation label: the share of known nodes that may be flagged
