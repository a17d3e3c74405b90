# Modularity clustering. These settings are for pre-training, which sees no labels.
_target_: srnc_exp.nn.clusterers.dmon.DMoN
_partial_: true
hidden: 128
dropout: 0.5
collapse_weight: 1.0
epochs: 300
learning_rate: 0.01
weight_decay: 5.0e-5
