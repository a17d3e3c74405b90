# A classifier co-trained with a model of which linked nodes share a class (Stretcu et al., 2019).
defaults: [gcn, _self_]
_target_: srnc_exp.models.graph_learning.gam.GAM
rounds: 10 # at most; the best on validation is kept
new_labels: 200 # per round
least_confidence: 0.4 # of a new label
agreement_weight: 1.0 # on labelled-unlabelled pairs; unlabelled pairs get half
agreement_hidden: 128
agreement_epochs: 50
pairs: 512 # of each kind, per step
