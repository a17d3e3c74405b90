# A GCN trained together with the graph that it runs on.
_target_: srnc_exp.models.glam.model.GLAM
epochs: 500
patience: 25
learning_rate: 0.01
weight_decay: 5.0e-4
hidden: 64
dropout: 0.5
input_dropout: 0.0
affinity_weight: 0.3 # w_A of Equation 10
affinity_hidden: 64
affinity_dropout: 0.5
affinity_loss_weight: 1.0 # β of Equation 11
affinity_weight_decay: 5.0e-4
crop: outgoing # labelled nodes send nothing along kNN edges; or incoming, or none
max_anchors: 512 # labelled nodes that affinity edges can lead to
hints:
  graph: knn
