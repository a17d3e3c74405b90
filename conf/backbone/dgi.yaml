# An MLP on a frozen Deep Graph Infomax encoder (Veličković et al., 2019).
_target_: srnc_exp.nn.backbones.dgi.DGI
_partial_: true
hidden: 128
dropout: 0.5
input_dropout: 0.0 # on the encoder's output
encoder_size: 128
encoder_epochs: 1000
encoder_patience: 20 # epochs without a lower training loss
encoder_learning_rate: 0.001
encoder_seed: null # null: the run's seed; a number lets all seeds share one cached encoder
