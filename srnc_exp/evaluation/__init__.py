"""The only code that sees test labels."""
