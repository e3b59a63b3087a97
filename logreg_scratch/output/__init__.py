"""What the library shows and writes: text tables, reports, progress and files."""
