# Two graph attention layers (Veličković et al., 2018).
_target_: srnc_exp.nn.backbones.gat.GAT
_partial_: true
hidden: 128 # over all heads
dropout: 0.5
input_dropout: 0.0
heads: 8
attention_dropout: 0.5
