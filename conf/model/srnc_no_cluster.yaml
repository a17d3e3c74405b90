# SRNC without its cluster network: the classifier labels the target for itself.
defaults: [gcn, _self_]
_target_: srnc_exp.models.srnc.no_cluster.SRNCNoCluster
episodes: 5 # at most
episode_epochs: 100
resample_every: 5 # epochs between draws of pseudo-labels
false_alarms: 0.05 # with no unknown validation label: the share of known nodes that may be flagged
