# k-means on DGI embeddings, with labelled nodes held in their class's cluster (Basu et al., 2002).
_target_: srnc_exp.models.open_set.constrained_kmeans.ConstrainedKMeans
num_clusters: null # null: twice the known classes
restarts: 5
encoder_size: 128
encoder_epochs: 1000
encoder_patience: 20
encoder_learning_rate: 0.001
encoder_seed: null # null: the run's seed; a number lets all seeds share one cached encoder
