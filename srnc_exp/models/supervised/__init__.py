"""Classifiers of one node at a time, which learn from the labelled nodes alone."""
