# Two GraphSAGE layers with the mean aggregator (Hamilton et al., 2017).
_target_: srnc_exp.nn.backbones.sage.SAGE
_partial_: true
hidden: 128
dropout: 0.5
input_dropout: 0.0
