# A GCN averaged over graphs from a fitted block model and over dropout (Zhang et al., 2019).
# `epochs` is its training on the given graph.
defaults: [gcn, _self_]
_target_: srnc_exp.models.graph_learning.bgcn.BGCN
graph_samples: 100 # one training step on each
averaged: 60 # the last so many make the prediction
refit_every: 20 # samples between fits of the block model
block_steps: 5 # of each fit
background_degree: 0.3 # a node's expected edges that ignore communities
