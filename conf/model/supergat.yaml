# GAT whose attention also learns to tell edges from other pairs (Kim and Oh, 2021; the MX form).
defaults: [gat, _self_]
_target_: srnc_exp.models.attention.supergat.SuperGAT
edge_loss_weight: 4.0 # λ_E
edge_share: 0.8 # p_e: of the edges, in each step's edge loss
negative_ratio: 0.5 # p_n: random pairs for each of those
