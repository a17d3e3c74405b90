# The most accurate method here: linear heads on diffused features, weighed on validation.
_target_: srnc_exp.models.recommended.model.Recommended
width: 256 # columns of the embedding
edge_views: true # diffuse along the graph's edges
similarity_views: true # diffuse over nearest neighbours in the embedding
weigh_views: true # false: every member has the same weight
match_shares: true # hold each class to its estimated share of the nodes
self_training: 2 # rounds
label_shift_steps: 1 # of re-estimating the class shares, if they differ from validation's
false_alarms: 0.01 # with no sign of a new class: the share of known nodes that may be flagged
hints:
  graph_without_edges: knn
