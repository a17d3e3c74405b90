"""What networks are computed with: sparse products, batches and random draws."""
