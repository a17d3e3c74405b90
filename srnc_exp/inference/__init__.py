"""Saved models, and what they say of new rows."""
