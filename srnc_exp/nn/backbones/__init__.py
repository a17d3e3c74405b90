"""The networks that `backbone=` chooses among."""
