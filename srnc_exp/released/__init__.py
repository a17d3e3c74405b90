"""What programs written against the release may call, and this package no longer does."""
