# No shift, but the edges are replaced by a kNN graph edited with the true classes, test labels
# included. For the noise study alone; use it with graph=given.
_target_: srnc_exp.shifts.oracle_graph.OracleGraph
k: 10
good_removed: 0.0 # the share of the edges within a class that are dropped
noisy_added: 0.0 # random edges between classes, as a share of those within
scaling: ${features.scaling} # of the features that neighbours are found by
