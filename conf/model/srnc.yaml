# A classifier co-trained with a cluster network. `epochs` is the classifier's pre-training.
defaults:
  - gcn
  - clusterer: linear
  - _self_
_target_: srnc_exp.models.srnc.model.SRNC
episodes: 6 # at most
episode_patience: 2 # so many in a row that score below the best end them
episode_epochs: 50 # of the classifier
resample_every: 5 # epochs between draws of pseudo-labels
num_clusters: null # open-set: 16, or twice the known classes if that is more; else one per class
cluster_steps: 50 # T in Algorithm 1
cluster_weight_decay: 5.0e-5
label_weight: 1.0 # of Equation 9 on labelled nodes, whose teacher is their label
classifier_weight: 1.0 # of Equation 9 on the other source nodes, whose teacher is the classifier
classifier_from: 2 # the first episode with that term
temperature: 0.33 # below 1, sharpens each network as a teacher
least_draws: 3000 # pseudo-labels from each graph in a draw, if there are fewer labels than this
mixes_teacher: true # false: pseudo-labels come from the clusters alone
unseen_credit: 0.4 # for changes on the target that validation cannot see; 0: validation alone
false_alarms: 0.25 # with no unknown validation label: the most known nodes to flag, as a share
