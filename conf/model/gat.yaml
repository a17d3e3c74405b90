# Two graph attention layers (Veličković et al., 2018).
_target_: srnc_exp.models.attention.gat.AttentionClassifier
epochs: 500
patience: 50
learning_rate: 0.005
weight_decay: 5.0e-4
hidden: 64 # over all heads
heads: 8
dropout: 0.6
input_dropout: 0.6
attention_dropout: 0.6
