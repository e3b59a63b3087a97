"""Questions about a fit: tests, intervals, effects and diagnostics."""
