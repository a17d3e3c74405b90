# The kNN graph, mixed with affinity edges by a GLAM model trained for the purpose.
defaults:
  - knn
  - /model@learner: glam
  - _self_
_target_: srnc_exp.graphs.glam.GlamGraph
open_set_linked: 0.5 # under open-set shift, the share of nodes that get an affinity edge
