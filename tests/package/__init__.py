"""The package as a whole: its layers, docs, errors and data."""
