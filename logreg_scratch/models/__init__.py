"""The two estimators: the problem that each states, its fit, its summary, and saving."""
