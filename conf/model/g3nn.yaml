# A generative model of labels and edges, with the backbone as its posterior (Ma et al., 2019).
defaults: [gcn, _self_]
_target_: srnc_exp.models.graph_learning.g3nn.G3NN
epochs: 500
prior_hidden: 64
prior_dropout: 0.5
within: 0.9 # the block model's chance of an edge inside a class
across: 0.1 # and between two
supervised_weight: 1.0 # η
