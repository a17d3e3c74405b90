# Each node joined to the k nodes with the most similar features.
_target_: srnc_exp.graphs.knn.KnnGraph
k: 10
symmetric: true
metric: auto # cosine or euclidean; auto is cosine, except on fewer than 16 dense columns
exact_up_to: 30000 # rows; more are searched approximately
