# No edges: the default of the models that read none.
_target_: srnc_exp.graphs.none.NoGraph
