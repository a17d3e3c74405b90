"""Where a run is copied to, besides its folder."""
