"""Node classification when test data differs from training data, or there is no graph."""
