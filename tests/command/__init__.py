"""python -m logreg_scratch."""
