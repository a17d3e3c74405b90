"""`dense`, for users' models that need a graph's features as one plain array."""

from srnc_exp.numerics.scaling import dense

__all__ = ["dense"]
