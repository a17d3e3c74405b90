# Says `unknown` where the log-sum-exp of the logits is low (Liu et al., 2020).
defaults: [msp, _self_]
_target_: srnc_exp.models.detection.scores.Energy
