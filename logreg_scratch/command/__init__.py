"""python -m logreg_scratch: try logistic regression on a file, or predict from a saved model."""
