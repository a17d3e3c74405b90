"""Baselines for shifts that leave the classes as they are."""
