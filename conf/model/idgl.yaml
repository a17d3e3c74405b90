# A similarity graph refined from embeddings in a loop (Chen et al., 2020), as they set it for Cora.
_target_: srnc_exp.models.graph_learning.idgl.IDGL
epochs: 1000
patience: 100
learning_rate: 0.01
weight_decay: 5.0e-4
hidden: 16
dropout: 0.5
input_dropout: 0.5
heads: 4 # m
epsilon: 0.0 # ε: similarities up to it are no edges
initial_weight: 0.8 # λ: the given graph's share
update_weight: 0.1 # η: the latest graph's share of the rest
smoothness: 0.2 # α
degree: 0.0 # β
sparsity: 0.0 # γ
refinements: 10 # at most
tolerance: 4.0e-5 # δ: they stop once the graph changes by less
anchors_above: 5000 # nodes; larger graphs get the anchor variant, and 0 gives it to all
anchors: 700
probes: 32 # random vectors that estimate sums over the first graph; 0 stores it, and is exact
map_embeddings: false # true: store t-SNE maps of the first and last iteration with the run
