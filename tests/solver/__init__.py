"""Newton's method and the likelihoods."""
