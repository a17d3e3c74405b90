"""Graph networks that weigh the edges that they are given."""
