# A classifier whose embeddings have the same moments in both domains (Zellinger et al., 2017).
defaults: [gcn, _self_]
_target_: srnc_exp.models.closed_set.cmd.CMD
domain_weight: 1.0
moments: 5
batch_size: 512 # nodes of each domain in the domain loss
resample_every: 10 # epochs between draws of target nodes
hints:
  embedding_size: 64 # for backbone=pyg, since this method reads embeddings
