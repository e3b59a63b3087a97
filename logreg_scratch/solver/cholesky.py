"""Cholesky's method solves H x = v, where H is a symmetric matrix such as a Hessian.

It writes H as L L'. L is triangular, with zeros above its diagonal, and L' is L transposed. Then
L y = v can be solved from the top down, and L'x = y from the bottom up.

On the way it finds each column that is collinear with earlier ones: a weighted sum of them. Such a
column adds nothing, and gives H a flat direction, along which there is no curvature.
"""

from collections.abc import Collection, Sequence
from itertools import compress
from math import inf, sqrt
from operator import truediv

from ..prediction import dot
from .algebra import Matrix, Product, Vector, along

SUSPECT = 1e-6  # If earlier columns leave less than this share of a column, it may be collinear.
COLLINEAR = 1e-14  # If they leave less than this share, it is.
FLOAT_PRECISION = 1e-16  # The share of a sum that a float cannot hold.
MANY_COLUMNS = 150  # Past this many columns, it pays to look for zeros in H.


class Cholesky:
    """The factor L, built one row at a time.

    `flat[j]` is the flat direction of a collinear column j: the column, less the weighted sum of
    earlier columns that equals it. Solutions are 0 at such columns, and at those in `frozen`.

    `exact_product(v)` is H v, taken from the data. Where nearly everything cancels, that is more
    exact than H. It is slow, so it is used only for a column that may be collinear.

    The columns are taken `in_order`, or else in whichever order is quickest.

    >>> Cholesky([[4.0, 2.0], [2.0, 2.0]]).solve([8.0, 6.0])
    [1.0, 2.0]
    >>> Cholesky([[1.0, 2.0], [2.0, 4.0]]).flat  # Column 1 is twice column 0.
    {1: [-2.0, 1.0]}
    """

    def __init__(
        self,
        H: Matrix,
        frozen: Collection[int] = (),
        exact_product: Product | None = None,
        *,
        tolerance: float = COLLINEAR,
        in_order: bool = False,
    ) -> None:
        # The dummy columns of one category never share a row, so H is 0 between them. If they go
        # first, their part of L is only a diagonal, which costs next to nothing.
        self.disjoint = [] if in_order or len(H) <= MANY_COLUMNS else _disjoint_columns(H)
        self.others = sorted(set(range(len(H))) - set(self.disjoint))
        self.order = self.disjoint + self.others
        self.pivots: Vector = []  # L's diagonal. A pivot of infinity leaves its column out.
        self.rows: Matrix = []  # L left of its diagonal, for each of the other columns.
        self.flat: dict[int, Vector] = {}

        for place, j in enumerate(self.order):
            is_disjoint = place < len(self.disjoint)
            row = [] if is_disjoint else self._forward(H[j])
            unexplained = H[j][j] - dot(row, row)  # What the earlier columns leave of column j.
            if j not in frozen and unexplained <= SUSPECT * H[j][j]:
                direction = [-x for x in self._backward(row)]
                direction[j] = 1.0
                size = _size_before_cancelling(direction, H)
                if exact_product and H[j][j] != 0 and unexplained <= SUSPECT * size:
                    unexplained = dot(direction, exact_product(direction))
                if unexplained <= max(tolerance * H[j][j], FLOAT_PRECISION * size):
                    self.flat[j] = direction
            if not is_disjoint:
                self.rows.append(row)
            left_out = j in frozen or j in self.flat
            self.pivots.append(inf if left_out else sqrt(unexplained))

    def _forward(self, v: Sequence[float]) -> Vector:
        """Solve L y = v, from the top down, with as much of L as has been built."""
        y = list(map(truediv, [v[j] for j in self.disjoint], self.pivots))
        other_pivots = self.pivots[len(self.disjoint) :]
        for j, row, pivot in zip(self.others, self.rows, other_pivots):
            y.append((v[j] - dot(row, y)) / pivot)
        return y

    def _backward(self, y: Vector) -> Vector:
        """Solve L'x = y, from the bottom up."""
        x = [0.0] * len(self.order)
        remainder = y
        for place in reversed(range(len(y))):
            solved = remainder[place] / self.pivots[place]
            x[self.order[place]] = solved
            if solved != 0 and place >= len(self.disjoint):
                remainder = along(remainder, -solved, self.rows[place - len(self.disjoint)])
        return x

    def solve(self, v: Sequence[float]) -> Vector:
        """The x for which H x = v."""
        return self._backward(self._forward(v))

    def variance(self, a: Sequence[float]) -> float:
        """a' H^-1 a: the variance of the weighted sum a.b, when H is the Hessian at the fit b."""
        y = self._forward(a)
        return dot(y, y)


def _size_before_cancelling(direction: Vector, H: Matrix) -> float:
    """The curvature along a direction if its columns did not offset one another."""
    return sum(d * d * H[k][k] for k, d in enumerate(direction) if d != 0)


def _disjoint_columns(H: Matrix) -> list[int]:
    """Some columns between which H is 0. Those with the most zeros are tried first."""
    chosen: set[int] = set()
    positions = range(len(H))
    for j in sorted(positions, key=lambda j: -H[j].count(0.0)):
        columns_met = compress(positions, H[j])
        if chosen.isdisjoint(columns_met):
            chosen.add(j)
    return sorted(chosen)
