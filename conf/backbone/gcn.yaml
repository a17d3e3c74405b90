# Two graph convolutions (Kipf and Welling, 2017).
_target_: srnc_exp.nn.backbones.gcn.GCN
_partial_: true
hidden: 128
dropout: 0.5
input_dropout: 0.0
