# A classifier co-trained with a cluster network. `epochs` is the classifier's pre-training.
defaults:
  - gcn
  - clusterer: dmon
  - _self_
_target_: srnc_exp.models.srnc.model.SRNC
episodes: 6 # at most; they stop once validation micro-F1 no longer rises
episode_epochs: 50 # of the classifier
resample_every: 5 # epochs between draws of pseudo-labels
num_clusters: null # open-set: 16, or twice the known classes if that is more; else one per class
cluster_steps: 50 # T in Algorithm 1
cluster_weight_decay: 5.0e-5
label_weight: 1.0 # of Equation 9 on labelled nodes, whose teacher is their label
classifier_weight: 0.3 # of Equation 9 on the other source nodes, whose teacher is the classifier
temperature: 0.5 # below 1, sharpens the classifier as a teacher
false_alarms: 0.05 # with no unknown validation label: the share of known nodes that may be flagged
