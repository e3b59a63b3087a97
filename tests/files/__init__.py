"""Where the table is in a file."""
