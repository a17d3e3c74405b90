# A GCN trained together with the graph that it runs on.
_target_: srnc_exp.models.glam.model.GLAM
epochs: 500
patience: 50
learning_rate: 0.025
weight_decay: 1.0e-4
hidden: 64
dropout: 0.7
input_dropout: 0.0
affinity_weight: [0.1, 0.75] # w_A of Equation 10: one number, or several for validation to pick from
affinity_hidden: 32
affinity_dropout: 0.0
affinity_loss_weight: 1.0 # β of Equation 11
affinity_weight_decay: 2.0e-4
crop: none # incoming: labelled nodes receive nothing along kNN edges; outgoing: they send nothing
max_anchors: 512 # labelled nodes that affinity edges can lead to
affinity_learning_rate: 0.01 # null: learning_rate
warm_up: 150 # epochs in which the affinity model trains alone
temperature: 0.0 # above 0, the classifier's gradient reaches the affinity model through the draws
test_samples: 0 # sampled graphs to average when predicting; 0: the likeliest edges
self_loop: 0.3 # the weight of a node's edge to itself
edge_dropout: 0.0 # on the kNN edges
squared_penalty: true # false: plain norms, as Equation 11 prints them
map_embeddings: false # true: store a t-SNE map of the hidden layer with the run
average_knn: false # true: a node's kNN edges sum to 1 before the mix, as its affinity edge does
degrees: mean # of what a node receives; or symmetric, by the weight that it has received, or sent
draw_spread: 0.1 # the standard deviation of a node's logits in a draw; null: unscaled
standardise: true # centre and scale the affinity model's input
hints:
  graph: knn
  added: {average_knn: false, degrees: received, draw_spread: null, standardise: false}
