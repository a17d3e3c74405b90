# CMD, with more weight on the labels whose nodes resemble the target (Zhu et al., 2021).
defaults: [cmd, _self_]
_target_: srnc_exp.models.closed_set.srgnn.SRGNN
least_weight: 0.2 # the weights of each class have mean 1, so 1 turns them off
most_weight: 5.0
