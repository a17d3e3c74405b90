defaults: [blobs, _self_]
has_graph: false
