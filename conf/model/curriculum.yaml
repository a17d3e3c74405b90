# An MLP retrained on a growing share of its own surest predictions (Cascante-Bonilla et al., 2020).
defaults: [mlp, _self_]
_target_: srnc_exp.models.semi_supervised.curriculum.Curriculum
rounds: 5 # so the share grows by 20 points a round
