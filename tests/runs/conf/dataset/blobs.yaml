_target_: tests.runs.tiny.Blobs
table: null
has_graph: true
split_seed: null
hints:
  num_hidden: 1
  files: [table]
