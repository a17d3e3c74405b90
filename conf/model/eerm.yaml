# A classifier with an even risk over adversarially edited source graphs (Wu et al., 2022).
defaults: [gcn, _self_]
_target_: srnc_exp.models.closed_set.eerm.EERM
environments: 3 # K
mean_weight: 1.0 # β: of the mean risk, beside its variance
edits: 1 # edges flipped for each node
candidates: 16 # edges that an editor may flip, for each node
editor_steps: 1 # T: updates of the editors in each epoch
editor_learning_rate: 0.01
