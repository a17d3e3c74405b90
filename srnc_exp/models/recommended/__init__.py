"""This project's own method: simple heads on several views of the nodes, weighed on validation."""
