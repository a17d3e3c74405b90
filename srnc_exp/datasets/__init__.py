"""Files to Dataset."""
