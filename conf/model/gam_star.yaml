# GAM on random pairs of nodes instead of edges (Stretcu et al., 2019).
defaults: [gam, _self_]
_target_: srnc_exp.models.graph_learning.gam_star.GAMStar
