"""The exact fit. Read binomial.py, newton.py and logistic.py first; ../README.md has the rest."""
