# Propagates little on the source and much on the target, and aligns the two (Liu et al., 2024).
_target_: srnc_exp.models.a2gnn.A2GNN
epochs: 200 # the last one is kept
learning_rate: 0.01
weight_decay: 0.005
hidden: 128
dropout: 0.5
source_hops: 0
target_hops: 10
mmd_weight: 10.0
batch_size: 512 # nodes of each graph in the MMD
