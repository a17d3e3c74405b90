"""GLAM: a graph learned from affinity to labelled nodes."""
