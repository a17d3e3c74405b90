"""Task to Task: where the edges come from."""
