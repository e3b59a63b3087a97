"""Run Newton's method on a model, diagnose the result, and find the standard errors.

The fit b is in standard units. Each term that a user reads is a weighted sum a.b of it, so the
term's variance is a' H^-1 a, and the term is undetermined if a flat direction of H changes it.
"""

from collections.abc import Callable, Collection
from math import sqrt

from ..tables.encoder import CONSTANT
from ..tables.problems import DataError, listing, notice
from .cholesky import Cholesky
from .design import Vector
from .likelihood import Likelihood
from .newton import TOLERANCE, newton
from .steps import along, direct
from .training import Training

MAX_UNPENALIZED = 1000
CERTAIN = 3e-8  # A row whose outcome has less doubt than this counts as predicted perfectly.

REDUNDANT = (
    "Redundant, because earlier columns already say the same, so there is no estimate for: {}."
)
SEPARATED = (
    "The classes are separated: {} can tell %s perfectly. Larger coefficients would always fit "
    "better, so no finite fit exists, and those shown only mark where the search stopped. Try l2=1."
)
NOT_CONVERGED = (
    "The fit did not converge, so do not rely on its coefficients, least of all for {}. "
    "Look for extreme values there, or try l2=1."
)

Recipe = dict[int, float]  # The weights a of a term, by position in b.


class Problem:
    """A likelihood and a start. b[j] is the slope of encoded column owners[j], or an intercept."""

    def __init__(
        self, likelihood: Callable[[Vector], Likelihood], start: Vector, owners: list[int | None]
    ) -> None:
        self.likelihood, self.start, self.owners = likelihood, start, owners
        self.frozen: set[int] = set()


class Estimate:
    """The fit, with what is wrong with it."""

    def __init__(self, problem: Problem, data: Training, l2: float, l1: float) -> None:
        self._owners, self._terms = problem.owners, data.encoder.terms
        self.notes: list[str] = []
        slopes = {j: owner for j, owner in enumerate(problem.owners) if owner is not None}
        self.dropped = {j for j, owner in slopes.items() if not data.columns[owner].divisor}
        self._say(CONSTANT, sorted(self.dropped))

        null = problem.likelihood(problem.start)
        penalized = bool(l2 or l1)
        stepper = None if penalized else direct(self._drop_redundant(null))
        lightest = max(min(data.weights), 1e-9 * sum(data.weights) / len(data.weights))
        solution = newton(
            lambda b: null if b == problem.start else problem.likelihood(b),
            problem.start,
            l2=[l2 * (j in slopes) for j in range(len(problem.start))],
            l1=[l1 * (j in slopes) for j in range(len(problem.start))],
            frozen=self.dropped | problem.frozen,
            tolerance=TOLERANCE * lightest,
            stepper=stepper,
        )
        self.b, self.converged = solution.coefficients, solution.converged
        self._at_fit = solution.likelihood
        self.steps = len(solution.losses) - 1
        self.loss, self.null_loss = solution.likelihood.loss, null.loss

        self._factor: Cholesky | None = None
        self._flat = [] if penalized else self._runaway_directions(problem)
        self.separated = bool(self._flat)

        largest_first = sorted(slopes, key=lambda j: -abs(self.b[j]))
        if self.separated:
            whose = "every row's class" if self.loss < 1e-6 * lightest else "some rows' class"
            self._say(SEPARATED % whose, [j for j in largest_first if self.runs_off({j: 1.0})])
        elif not self.converged:
            self._say(NOT_CONVERGED, largest_first[:1])

    def _drop_redundant(self, null: Likelihood) -> Cholesky:
        """Factorize the first Hessian, which shows the columns that earlier ones explain."""
        if len(self._owners) > MAX_UNPENALIZED:
            raise DataError(
                f"This fit has {len(self._owners):,} coefficients, and the limit without a "
                f"penalty is {MAX_UNPENALIZED:,}. Try l2=1."
            )
        factor = Cholesky(null.hessian(), self.dropped, null.hessian_times, tolerance=1e-12)
        self._say(REDUNDANT, list(factor.flat))
        self.dropped |= set(factor.flat)
        return factor

    def _runaway_directions(self, problem: Problem) -> list[Vector]:
        """Separation: set aside the rows that are predicted perfectly.

        If the others leave a direction flat, nothing stops the fit from running off along it.
        """
        if not self._at_fit.forget_certainties(CERTAIN):
            return []
        flat = list(self._factorize().flat.values())
        if len(flat) > 1 or (flat and _hurts_no_row(problem, flat[0], self.null_loss)):
            return list(map(_without_noise, flat))
        # Merely steep, so the standard errors need every row again.
        self._factor, self._at_fit = None, problem.likelihood(self.b)
        return []

    def _say(self, message: str, positions: Collection[int]) -> None:
        owners = dict.fromkeys(self._owners[j] for j in positions)
        if names := [self._terms[owner] for owner in owners if owner is not None]:
            notice(message, *names)
            self.notes.append(message.format(listing(names)))

    def _factorize(self) -> Cholesky:
        here = self._at_fit
        self._factor = self._factor or Cholesky(here.hessian(), self.dropped, here.hessian_times)
        return self._factor

    def value(self, recipe: Recipe) -> float:
        return sum(a * self.b[j] for j, a in recipe.items())

    def runs_off(self, recipe: Recipe) -> bool:
        for direction in self._flat:
            parts = [a * direction[j] for j, a in recipe.items()]
            if abs(sum(parts)) > 1e-6 * sum(map(abs, parts)):
                return True
        return False

    def std_error(self, recipe: Recipe) -> float | None:
        if self.runs_off(recipe):
            return None
        size = max(map(abs, recipe.values()))  # Divided out, lest its square overflow.
        a = [recipe.get(j, 0.0) / size for j in range(len(self.b))]
        return size * sqrt(self._factorize().variance(a))


def _hurts_no_row(problem: Problem, direction: Vector, null_loss: float) -> bool:
    """Can one go far along this direction, one way or the other, without raising the loss?"""
    far = 1e5 / max(map(abs, direction))
    ends = (along(problem.start, size, direction) for size in (far, -far))
    return any(problem.likelihood(b).loss <= null_loss for b in ends)


def _without_noise(direction: Vector) -> Vector:
    floor = 1e-6 * max(map(abs, direction))
    return [x if abs(x) > floor else 0.0 for x in direction]
