# The most accurate method here: linear heads on diffused features, weighed on validation.
_target_: srnc_exp.models.recommended.model.Recommended
width: 256 # columns of the embedding
edge_views: true # diffuse along the graph's edges
similarity_views: true # diffuse over nearest neighbours in the embedding
weigh_views: true # false: every member has the same weight
match_shares: true # hold each class to its estimated share of the nodes
self_training: 2 # rounds
label_shift_steps: 1 # of re-estimating the class shares, if they differ from validation's
# With both of the next two null, a node is flagged if it is more likely new than not.
false_alarms: null # the share of nodes of known classes that may be flagged
false_discoveries: null # the share of flags that may be wrong
num_new_classes: null # how many groups to form; null: estimate it
hints:
  added: {false_discoveries: null, num_new_classes: null}
  changed: {false_alarms: [0.01, null]}
  graph_without_edges: knn
  knn_up_to: 50000 # rows; past this the graph costs most of a run, and similarity views replace it
