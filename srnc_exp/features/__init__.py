"""Task to Task: what each node's row holds."""
