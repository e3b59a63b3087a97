"""Linear algebra on lists: a vector is a list of floats, and a matrix is a list of its rows.

Cholesky's method solves H x = v by writing the symmetric matrix H as L L', where L is triangular.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import compress
from math import inf, sqrt
from operator import truediv

from ..prediction import dot

Vector = list[float]
Matrix = list[Vector]
Product = Callable[[Vector], Vector]  # Multiplies a vector by a matrix that need not be stored.


def along(start: Sequence[float], size: float, direction: Sequence[float]) -> Vector:
    """start + size * direction.

    >>> along([1.0, 1.0], 2, [0.5, -1.0])
    [2.0, -1.0]
    """
    return [x + size * d for x, d in zip(start, direction)]


def times(matrix: Matrix, v: Sequence[float]) -> Vector:
    return [dot(row, v) for row in matrix]


LARGE = 150  # Past this many columns, it pays to look for zeros in H.


class Cholesky:
    """Builds L one row at a time, and so finds each column that the earlier ones explain.

    `flat[j]` is then a direction in which H has no curvature: column j, less the mix of earlier
    columns that equals it. Solutions are 0 at such columns, and at those in `frozen`.
    `times(v)` is H v taken from the data, which is more exact than H where nearly all cancels. It
    is slow, so it is used only where less than the share `recheck` is left.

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
        recheck: float = 1e-6,
        tolerance: float = 1e-14,
        in_order: bool = False,
    ) -> None:
        # Columns that never meet, as a category's do not, go first: their part of L is diagonal.
        self.apart = [] if in_order or len(H) <= LARGE else _never_meeting(H)
        self.order = self.apart + sorted(set(range(len(H))) - set(self.apart))
        self.pivots: Vector = []  # L's diagonal; dividing by infinity is what leaves a column out.
        self.rows: Matrix = []  # L left of its diagonal, for the columns that are not `apart`.
        self.flat: dict[int, Vector] = {}
        for done, j in enumerate(self.order):
            row = [] if done < len(self.apart) else self._forward(H[j])
            rest = H[j][j] - dot(row, row)  # What the earlier columns leave unexplained.
            if j not in frozen and rest <= 1e-6 * H[j][j]:
                direction = [-x for x in self._backward(row)]
                direction[j] = 1.0
                size = sum(d * d * H[k][k] for k, d in compress(enumerate(direction), direction))
                if times and H[j][j] and rest <= recheck * size:
                    rest = dot(direction, times(direction))
                if rest <= max(tolerance * H[j][j], 1e-16 * size):
                    self.flat[j] = direction
            if done >= len(self.apart):
                self.rows.append(row)
            self.pivots.append(inf if j in frozen or j in self.flat else sqrt(rest))

    def _forward(self, v: Sequence[float]) -> Vector:
        """Solve L y = v, from the top down."""
        n_apart = len(self.apart)
        y = list(map(truediv, map(v.__getitem__, self.apart), self.pivots))
        for j, row, pivot in zip(self.order[n_apart:], self.rows, self.pivots[n_apart:]):
            y.append((v[j] - dot(row, y)) / pivot)
        return y

    def _backward(self, y: Vector) -> Vector:
        """Solve L'x = y, from the bottom up."""
        x, left = [0.0] * len(self.order), y
        for k in reversed(range(len(y))):
            x[self.order[k]] = x_k = left[k] / self.pivots[k]
            if x_k and k >= len(self.apart):
                left = along(left, -x_k, self.rows[k - len(self.apart)])
        return x

    def solve(self, v: Sequence[float]) -> Vector:
        return self._backward(self._forward(v))

    def variance(self, a: Sequence[float]) -> float:
        """a' H^-1 a: the variance of a.b, when H is the Hessian at the fit b."""
        y = self._forward(a)
        return dot(y, y)


def _never_meeting(H: Matrix) -> list[int]:
    """Some columns among which H is 0 off its diagonal, found greedily from the emptiest."""
    chosen: set[int] = set()
    for j in sorted(range(len(H)), key=lambda j: -H[j].count(0.0)):
        if chosen.isdisjoint(compress(range(len(H)), H[j])):
            chosen.add(j)
    return sorted(chosen)
