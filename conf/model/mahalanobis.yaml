# Says `unknown` where the embedding is far from every class's mean (Lee et al., 2018).
defaults: [msp, _self_]
_target_: srnc_exp.models.detection.scores.Mahalanobis
hints:
  embedding_size: 64 # for backbone=pyg, since this method reads embeddings
