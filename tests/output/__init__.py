"""Text tables and progress."""
