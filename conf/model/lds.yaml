# Edge probabilities learned by hypergradients of a validation loss (Franceschi et al., 2019).
# An epoch trains a new GCN. Memory and time grow with the square of the nodes.
_target_: srnc_exp.models.graph_learning.lds.LDS
epochs: 100
patience: 20
learning_rate: 0.02
weight_decay: 5.0e-4
hidden: 16
dropout: 0.5
edge_learning_rate: 1.0
unroll: 5 # τ: training steps that a hypergradient looks back over
inner_steps: 400 # of one GCN, at most
inner_patience: 20
samples: 16 # graphs that a prediction averages
