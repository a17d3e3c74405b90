_target_: tests.runs.tiny.Centroids
noise: 1.0
hints:
  graph: knn
