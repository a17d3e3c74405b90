# The dataset's own edges.
_target_: srnc_exp.graphs.given.GivenGraph
