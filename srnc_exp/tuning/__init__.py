"""Searches on validation: their ranges, studies and trials."""
