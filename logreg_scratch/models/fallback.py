"""Which fit predicts."""

from dataclasses import replace

from .estimation import Estimate, maximum_likelihood
from .prior import fit_with_prior, rough_fit
from .problem import Problem
from .separation import find_pure_groups, separates_completely


def find_estimate(problem: Problem, quick: bool) -> Estimate:
    """The maximum-likelihood fit, with its fallback if the classes are separated."""
    groups = find_pure_groups(problem)
    fallback = None
    if 2 * len(problem.scaled) > len(problem.weights) or groups:
        rough = rough_fit(problem)
        fallback = fit_with_prior(rough)
        if separates_completely(rough.problem, rough.b):
            return replace(rough, separated=True, complete=True, groups=groups, fallback=fallback)
    if fallback and groups and quick:
        return replace(fallback, separated=True, groups=groups)
    exact = maximum_likelihood(problem, groups)
    if exact.separated or groups:
        exact.separated = True
        exact.fallback = fallback or fit_with_prior(rough_fit(problem))
    return exact
