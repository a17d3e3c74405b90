"""The cluster networks that `model/clusterer=` chooses among."""
