"""A trained classifier, and a score of how unlike its training nodes a node is."""
