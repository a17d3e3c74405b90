# A perceptron with one hidden layer, on each node's own features.
_target_: srnc_exp.models.supervised.mlp.Perceptron
epochs: 500
patience: 50
learning_rate: 0.01
weight_decay: 5.0e-4
hidden: 64
dropout: 0.5
input_dropout: 0.0
hints:
  graph: none
