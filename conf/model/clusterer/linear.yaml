# Modularity clustering by one linear layer, on principal components spread along the edges.
_target_: srnc_exp.nn.clusterers.linear.LinearClusterer
_partial_: true
hidden: 128 # principal components
hops: 20
restart: 0.05 # of personalised PageRank
penalty: 1.3 # on the squared weights, while labels pull
dropout: 0.0
# These are for pre-training without labels, which runs only if there are more clusters than classes.
collapse_weight: 1.0
epochs: 60
learning_rate: 0.01
weight_decay: 0.01
