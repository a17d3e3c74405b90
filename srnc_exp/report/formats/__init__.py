"""A table as Markdown, LaTeX, CSV or terminal text."""
