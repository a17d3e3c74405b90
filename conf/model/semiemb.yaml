# An MLP that keeps neighbours close and other pairs apart (Weston et al., 2008).
defaults: [mlp, _self_]
_target_: srnc_exp.models.semi_supervised.semiemb.SemiEmb
embedding_weight: 1.0 # λ
layer: output # or hidden: where distances are measured
margin: 1.0
pairs: 4096 # of each kind, per step
hints:
  graph: null
