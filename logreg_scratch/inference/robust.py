"""Robust standard errors, which hold even if the model's variances are wrong, or rows are alike.

The usual covariance is H^-1, the inverse of the Hessian. Huber and White's "sandwich" measures how
the rows really pull on the fit, and puts that between two slices of H^-1:

    covariance = G / (G - 1) * H^-1 (the sum over the clusters of u u') H^-1

u u' is the table of the products of each pair of u's entries.

A cluster is some rows that may be alike, such as one patient's visits. u is the gradient of a
cluster's loss, the sum of (p - y) * x over its rows, and G is the number of clusters. So H^-1 u is
how far one cluster pulls the coefficients, and a coefficient's variance is a sum of squared pulls.
"""

from collections.abc import Hashable
from math import hypot, sqrt

from ..encoding.counts import Outcomes
from ..encoding.sample import Sample
from ..errors import DataError, Setting, notice
from ..likelihoods.binomial import Binomial
from ..models.model import Model
from ..models.uncertainty import normal_tails
from ..output.layout import Report
from ..output.progress import progress
from ..tables.inputs import Rows, Values, as_table, as_values, check_same_rows
from ..tables.table import find_column
from .refitting import check_likelihood, refit

NO_PULL = 1e-4  # Under this share of the usual error, the fit has matched every cluster exactly.


def robust_errors(
    model: Model,
    X: Rows,
    y: Outcomes,
    sample_weight: Values | None = None,
    *,
    clusters: Values | str | int | None = None,
) -> Report:
    """The summary's coefficients with robust standard errors, as Stata's vce(robust) gives them.

    `clusters` names each row's cluster, or the column of X that does. Without it, each row is one.
    """
    what = "Robust standard errors"
    summary = model.summary()
    summary.check_two_classes("A robust standard error")
    summary.check_not_complete(what)
    check_likelihood(model, what)
    with progress("Finding robust errors"):
        fit = refit(model, X, y, sample_weight, what)
        problem = fit.problem
        cluster_of, copies = _find_clusters(problem.sample, X, clusters)
        n_clusters = sum(max(n, 1.0) for n in copies.values())
        if n_clusters < 2:
            raise DataError(Setting("clusters"), " needs at least two clusters.", kind="rows")
        here = problem.likelihood(fit.b)
        assert isinstance(here, Binomial)  # As it is for any two classes.
        errors = [w * sign * miss for w, sign, miss in zip(here.weights, here.signs, here.misses)]

        report = Report()
        for line, coef, usual_error in zip(problem.coefficients(), summary.coef, summary.std_error):
            row = {"term": line.name, "coef": coef, "std_error": None, "z": None, "p_value": None}
            if coef is not None:
                a = [line.contrast.get(j, 0.0) for j in range(len(fit.b))]
                moves = problem.X.scores(fit.factor.solve(a))  # x . H^-1 a for each row.
                row_pulls = [error * move for error, move in zip(errors, moves)]
                root_of_squares = _root_of_squared_pulls(row_pulls, cluster_of, copies)
                std_error = sqrt(n_clusters / (n_clusters - 1)) * root_of_squares
                if std_error > NO_PULL * (usual_error or 0.0):
                    z = coef / std_error
                    row |= {"std_error": std_error, "z": z, "p_value": normal_tails(z)}
            report.append(row)
    if n_clusters <= summary.n_parameters:
        notice(
            f"{n_clusters:g} clusters are too few for {summary.n_parameters} coefficients, so "
            "these errors are far too small, or cannot be found. Use the summary's own.",
            kind="few clusters",
        )
    return report


def _root_of_squared_pulls(
    row_pulls: list[float], cluster_of: list[Hashable], copies: dict[Hashable, float]
) -> float:
    """Add up the rows' pulls in each cluster, and take the root of the sum of their squares."""
    pulls = dict.fromkeys(copies, 0.0)
    for cluster, pull in zip(cluster_of, row_pulls):
        pulls[cluster] += pull
    # n copies of a cluster each have an nth of its pull: n * (pull / n)^2 = pull^2 / n.
    return hypot(*(pulls[cluster] / sqrt(n) for cluster, n in copies.items()))


def _find_clusters(
    sample: Sample, X: Rows, clusters: Values | str | int | None
) -> tuple[list[Hashable], dict[Hashable, float]]:
    """The cluster of each of the sample's rows, and how many copies each cluster stands for.

    Without clusters, a row with a weight of 3 is three clusters. A row of counts is one.
    """
    if clusters is None:
        counts = sample.counts
        weights = [counts.weights[i] for i in sample.rows] if counts else sample.frequencies
        return list(sample.rows), dict(zip(sample.rows, weights))
    table = as_table(X)
    if isinstance(clusters, str | int):
        j = find_column(table.columns, clusters)
        clusters = [row[j] for row in table]
    names = as_values(clusters)
    check_same_rows(X, len(table), "clusters", clusters, len(names))
    for i in sample.rows:
        if names[i] is None or names[i] != names[i]:  # Only NaN differs from itself.
            raise DataError(f"Row {i + 1} has no cluster. Give it one.", kind="rows")
    cluster_of: list[Hashable] = [names[i] for i in sample.rows]
    return cluster_of, dict.fromkeys(cluster_of, 1.0)
