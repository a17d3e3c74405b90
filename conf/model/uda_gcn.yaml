# A GCN on the edges and on random-walk PPMI, joined by attention (Wu et al., 2020).
_target_: srnc_exp.models.closed_set.uda_gcn.UDAGCN
epochs: 200
patience: 50
learning_rate: 0.01
weight_decay: 5.0e-4
hidden: 128
embedding_size: 128
dropout: 0.5
walks: 40 # from each node
walk_length: 10 # at most
contexts: 16 # PPMI entries kept for each node
domain_weight: 0.05 # what the reversed gradient's factor rises to
entropy_weight: 0.01 # of the target's entropy, at the last epoch
adversary_hidden: 40
batch_size: 512 # nodes of each domain in the domain and entropy losses
resample_every: 10 # epochs between draws of target nodes
