"""The two estimators, the summary and saving."""
