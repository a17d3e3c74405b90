# A classifier with an even risk over the shift's environments (Krueger et al., 2021).
defaults: [gcn, _self_]
_target_: srnc_exp.models.closed_set.vrex.VREx
variance_weight: 10.0 # β: of the variance of the environments' risks, beside their mean
warm_up: 0 # epochs before that term starts
