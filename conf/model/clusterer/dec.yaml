# Deep embedded clustering on a DGI encoder. These settings are for label-free pre-training.
_target_: srnc_exp.nn.clusterers.dec.DEC
_partial_: true
freedom: 20.0 # α of the Student-t kernel; DEC has 1, which did worse on validation
dropout: 0.5 # on the features
epochs: 100
learning_rate: 0.01
encoder_size: 128
encoder_epochs: 1000
encoder_patience: 20
encoder_learning_rate: 0.001
encoder_seed: null # null: the run's seed; a number lets all seeds share one cached encoder
