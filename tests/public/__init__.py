"""The public forms of the eight steps."""
