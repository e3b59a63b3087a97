"""If a risk factor doubles the odds, does it double the probability?

    odds = p / (1 - p)        log-odds z = log(odds)        p = sigmoid(z)

Logistic regression adds up a score z. Adding b to z multiplies the odds by e^b, the odds ratio.
"""

from math import log

from course import show

from logreg_scratch import plot_sigmoid, sigmoid

ODDS_RATIO = 2

print(__doc__)
print("p before    odds   log-odds   p after   ratio of probabilities")
ratios = {}
for p in 0.01, 0.1, 0.5, 0.9, 0.99:
    odds = p / (1 - p)
    after = sigmoid(log(odds) + log(ODDS_RATIO))
    ratios[p] = after / p
    print(f"{p:8.2f}{odds:8.2f}{log(odds):11.2f}{after:10.3f}{ratios[p]:12.2f}")

print(f"\nOnly when the outcome is rare. An odds ratio of {ODDS_RATIO} multiplies a probability of")
print(f"0.01 by {ratios[0.01]:.2f}, but one of 0.9 by {ratios[0.9]:.2f}: there is no room above 1.")
show(plot_sigmoid(), "sigmoid")
print("\nTry: set ODDS_RATIO to 10. Which probability gains the most points? Find it on the curve.")
