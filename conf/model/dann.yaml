# A classifier whose embeddings must fool a domain classifier (Ganin et al., 2016).
defaults: [gcn, _self_]
_target_: srnc_exp.models.closed_set.dann.DANN
# What the reversed gradient's factor rises to.
domain_weight: ${oc.select:model.hints.${choices.shift}.domain_weight,1.0}
adversary_hidden: 40
batch_size: 512 # nodes of each domain in the domain loss
resample_every: 10 # epochs between draws of target nodes
hints:
  # Validation cannot see a target graph go wrong, so this is UDA-GCN's weight for citation graphs.
  cross_graph: {domain_weight: 0.05}
