_target_: tests.runs.tiny.Centroids
noise: 0.3
style: plain
