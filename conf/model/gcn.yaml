# The backbone trained by cross-entropy, with no answer to shift.
_target_: srnc_exp.models.classifier.Classifier
backbone: ${backbone}
epochs: 200
patience: 50
learning_rate: 0.01
weight_decay: 5.0e-4
