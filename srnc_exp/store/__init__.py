"""What is kept on disk: run folders, records, the cache and fingerprints."""
