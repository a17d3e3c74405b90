# The backbone trained by cross-entropy, with no answer to shift.
_target_: srnc_exp.models.classifier.Classifier
backbone: ${backbone}
epochs: 200
patience: 50
learning_rate: 0.01
weight_decay: 5.0e-4
mini_batches: auto # true or false; auto samples a large graph, as docs/performance.md describes
mini_batch_size: 4096 # nodes, or edges, in a step
mini_batch_neighbours: 10 # that a node reads in a step
hints:
  added: {mini_batches: auto, mini_batch_size: 4096, mini_batch_neighbours: 10}
