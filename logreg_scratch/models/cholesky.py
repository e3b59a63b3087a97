"""Solve H x = v by writing the symmetric matrix H as L L', where L is triangular."""

from collections.abc import Callable, Collection, Sequence
from math import inf, sqrt

from ..prediction import dot
from .design import Matrix, Vector


class Cholesky:
    """Builds L one row at a time, and so finds each column that the earlier ones explain.

    `flat[j]` is then a direction in which H does not bend: column j less its recipe from the
    earlier columns. Solutions are 0 at such columns, and at those in `frozen`. With `creep` they
    treat a flat direction as barely bent, so that a slope along it is still followed.
    `times(v)` is H v taken from the data, which is more exact than H where nearly all cancels.

    >>> Cholesky([[4.0, 2.0], [2.0, 2.0]]).solve([8.0, 6.0])
    [1.0, 2.0]
    >>> Cholesky([[1.0, 2.0], [2.0, 4.0]]).flat
    {1: [-2.0, 1.0]}
    """

    def __init__(
        self,
        H: Matrix,
        frozen: Collection[int] = (),
        times: Callable[[Vector], Vector] | None = None,
        tolerance: float = 1e-14,
        creep: bool = False,
    ) -> None:
        self.rows: Matrix = []  # L left of its diagonal.
        self.pivots: Vector = []  # L's diagonal; dividing by infinity is what leaves a column out.
        self.creeps: dict[int, float] = {}
        self.flat: dict[int, Vector] = {}
        for j, column in enumerate(H):
            row = self._forward(column)
            rest = column[j] - dot(row, row)  # What the earlier columns leave unexplained.
            if j not in frozen and rest <= 1e-7 * column[j]:
                direction = [-x for x in self._backward(row)] + [1.0] + [0.0] * (len(H) - j - 1)
                if times and column[j]:
                    rest = dot(direction, times(direction))
                if rest <= tolerance * column[j]:
                    self.flat[j] = direction
                    if creep:
                        self.creeps[j] = max(tolerance * column[j], 1e-100)
            self.rows.append(row)
            self.pivots.append(inf if j in frozen or j in self.flat else sqrt(rest))

    def _forward(self, v: Sequence[float]) -> Vector:
        """Solve L y = v, from the top down."""
        y: Vector = []
        for row, pivot, v_j in zip(self.rows, self.pivots, v):
            y.append((v_j - dot(row, y)) / pivot)
        return y

    def _backward(self, y: Vector) -> Vector:
        """Solve L'x = y, from the bottom up."""
        x = y.copy()
        for j in reversed(range(len(x))):
            x[j] = x_j = x[j] / self.pivots[j]
            if x_j:
                x[:j] = [x_k - x_j * entry for x_k, entry in zip(x, self.rows[j])]
        return x

    def solve(self, v: Vector) -> Vector:
        x = self._backward(self._forward(v))
        for j, bend in self.creeps.items():
            distance = dot(self.flat[j], v) / bend
            x = [x_k + distance * d for x_k, d in zip(x, self.flat[j])]
        return x

    def variance(self, a: Vector) -> float:
        """a' H^-1 a: the variance of a.b, when H is the Hessian at the fit b."""
        y = self._forward(a)
        return dot(y, y)
