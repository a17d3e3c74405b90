# One-against-rest sigmoids, each with a threshold of its own (Shu et al., 2017).
defaults: [gcn, _self_]
_target_: srnc_exp.models.open_set.doc.DOC
deviations: 3.0 # α in the threshold max(0.5, 1 − α σ)
