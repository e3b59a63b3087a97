"""The figures of a fit to a table of counts, as R gives them.

The solver sees one trial at a time. Seen by groups, two things change, and neither moves a
coefficient.

The order of a group's trials is not recorded. So its likelihood is multiplied by the number of
orders that give its counts, the binomial coefficient n! / (successes! failures!).

And no model can be perfect. The best is the saturated model, which gives each group its own share
of successes. The deviance is twice the log-likelihood by which a fit falls short of that model.
"""

from collections import defaultdict
from dataclasses import dataclass
from math import lgamma, log

from .problem import Problem


@dataclass
class Groups:
    """What the summary needs to know of the rows as groups."""

    n_rows: float
    n_trials: float | None = None  # None if each row is a single trial.
    log_orders: float = 0.0  # The sum of the logs of the binomial coefficients.
    saturated_loss: float = 0.0


def find_groups(problem: Problem) -> Groups:
    """The groups of a table of counts. In any other table, each row is a group of one."""
    sample = problem.sample
    counts = sample.counts
    if counts is None:
        return Groups(n_rows=sum(sample.frequencies))

    by_row: defaultdict[int, list[float]] = defaultdict(list)  # The weight of each of its classes.
    for i, weight in zip(sample.rows, problem.weights.of_rows):
        by_row[i].append(weight)
    groups = Groups(n_rows=0.0, n_trials=sum(sample.frequencies))
    for i, weights in by_row.items():
        groups.n_rows += counts.weights[i]
        groups.log_orders += counts.weights[i] * log_orders(counts.successes[i], counts.failures[i])
        groups.saturated_loss -= sum(weight * log(weight / sum(weights)) for weight in weights)
    return groups


def log_orders(successes: float, failures: float) -> float:
    """The log of the binomial coefficient. lgamma(n + 1) is log(n!).

    >>> round(log_orders(2, 2), 4) == round(log(6), 4)
    True
    """
    return lgamma(successes + failures + 1) - lgamma(successes + 1) - lgamma(failures + 1)
