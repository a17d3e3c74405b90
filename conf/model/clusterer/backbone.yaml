# Modularity clustering by a second network of the classifier's kind, backbone=pyg included.
_target_: srnc_exp.nn.clusterers.any_backbone.BackboneClusterer
_partial_: true
backbone: ${backbone}
collapse_weight: 1.0
epochs: 300
learning_rate: 0.01
weight_decay: 0.0
