# Each node joined to the k nodes with the most similar features.
_target_: srnc_exp.graphs.knn.KnnGraph
k: 10
symmetric: true
metric: auto # cosine or euclidean; auto is cosine, except on fewer than 16 dense columns
exact_up_to: 30000 # rows; more are searched approximately
most_rows: ${graph.hints.added.most_rows} # more get no edges; null is no limit
hints:
  added:
    most_rows: ${oc.select:model.hints.knn_up_to,null}
