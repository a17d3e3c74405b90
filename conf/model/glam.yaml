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
affinity_learning_rate: null # null: learning_rate
warm_up: 0 # epochs in which the affinity model trains alone
temperature: 0.0 # above 0, the classifier's gradient reaches the affinity model through the draws
test_samples: 0 # sampled graphs to average when predicting; 0: the likeliest edges
self_loop: 1.0 # the weight of a node's edge to itself
edge_dropout: 0.0 # on the kNN edges
squared_penalty: true # false: plain norms, as Equation 11 prints them
map_embeddings: false # true: store a t-SNE map of the hidden layer with the run
average_knn: false # true: a node's kNN edges sum to 1 before the mix, as its affinity edge does
degrees: received # the GCN normalises by the weight that a node has received, or sent
hints:
  graph: knn
  added: {average_knn: false, degrees: received}
