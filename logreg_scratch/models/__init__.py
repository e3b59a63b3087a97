"""The exact fit: the likelihoods, the two estimators, and saving."""
