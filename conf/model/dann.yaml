# A classifier whose embeddings must fool a domain classifier (Ganin et al., 2016).
defaults: [gcn, _self_]
_target_: srnc_exp.models.closed_set.dann.DANN
domain_weight: 1.0 # what the reversed gradient's factor rises to
adversary_hidden: 40
batch_size: 512 # nodes of each domain in the domain loss
resample_every: 10 # epochs between draws of target nodes
hints:
  embedding_size: 64 # for backbone=pyg, since this method reads embeddings
