"""Baselines that can say `unknown`."""
