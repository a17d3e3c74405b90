# Two graph convolutions with batch normalisation between them, as in GNNSafe's experiments.
_target_: srnc_exp.nn.backbones.gcn_bn.BatchNormGCN
_partial_: true
hidden: 64
dropout: 0.0
input_dropout: 0.0
