# Energy, propagated along the edges (Wu et al., 2023), without outlier exposure.
defaults: [energy, _self_]
hops: 2
