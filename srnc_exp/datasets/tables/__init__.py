"""A user's own node and edge tables: `dataset=csv`."""
