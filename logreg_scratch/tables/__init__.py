"""Untidy input: where the table is in a file, what a cell means, how text becomes numbers."""
