# GLAM with its paper's crop read literally. `srnc-exp tune` searches the paper's ranges.
defaults: [glam, _self_]
_target_: srnc_exp.models.glam.paper.PaperGLAM
crop: incoming
average_knn: true
degrees: sent
affinity_weight_decay: 1.0e-5 # Equation 9 is a sum over the labels, and our loss is their mean
warm_up: 50
