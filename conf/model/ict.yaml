# An MLP whose predictions interpolate as a mean teacher's do (Verma et al., 2019).
defaults: [mlp, _self_]
_target_: srnc_exp.models.semi_supervised.ict.ICT
epochs: 400
patience: 100
consistency_weight: 10.0 # reached after a quarter of the epochs
mixup_alpha: 1.0 # mixing shares are drawn from Beta(α, α)
teacher_decay: 0.99
