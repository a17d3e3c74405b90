"""The dashboard: what it is told of the runs, and the page and scripts that show it."""
