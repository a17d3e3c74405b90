# A linear classifier on smoothed features (Wu et al., 2019).
_target_: srnc_exp.nn.backbones.sgc.SGC
_partial_: true
hops: 2
input_dropout: 0.0
