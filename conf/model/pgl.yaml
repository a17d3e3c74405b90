# Episodic training that pseudo-labels a growing share of the target (Luo et al., 2020).
defaults: [ths, _self_]
_target_: srnc_exp.models.open_set.pgl.PGL
epochs: 100 # before the first pseudo-labels; an epoch is one episode
patience: 30
rounds: 4 # each labels another 1 / (rounds + 1) of the target; the best on validation is kept
round_epochs: 25
shots: 4 # support nodes per class in an episode
edge_weight: 0.3
adversary_weight: 0.4
focus: 2.0 # of the focal loss; 0 is cross-entropy
hints:
  embedding_size: 64 # for backbone=pyg, since this method reads embeddings
