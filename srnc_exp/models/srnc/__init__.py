"""SRNC and its ablations."""
