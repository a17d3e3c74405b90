"""Methods that learn from unlabelled nodes without a graph network."""
