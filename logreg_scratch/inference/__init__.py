"""Questions about a fit: its summary, tests, intervals and diagnostics."""
