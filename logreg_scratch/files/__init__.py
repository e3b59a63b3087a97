"""Where the table is in a file: its separator, its header, and the titles and totals around it."""
