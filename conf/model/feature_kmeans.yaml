# k-means on the features alone, with labelled nodes held in their class's cluster.
_target_: srnc_exp.models.open_set.feature_kmeans.FeatureKMeans
num_new_classes: 1 # clusters beside those of the known classes
restarts: 3
hints:
  graph: none
