"""Nearest neighbours, IDF, normalising and anchored k-means, without PyTorch."""
