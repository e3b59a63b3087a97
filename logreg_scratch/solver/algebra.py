"""Linear algebra on lists: a vector is a list of floats, and a matrix is a list of its rows."""

from collections.abc import Callable, Iterable, Sequence
from operator import sub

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


def plus(a: Sequence[float], b: Sequence[float]) -> Vector:
    return along(a, 1.0, b)


def minus(a: Sequence[float], b: Sequence[float]) -> Vector:
    return list(map(sub, a, b))


def times(matrix: Matrix, v: Sequence[float]) -> Vector:
    """A matrix times a vector: the dot product of each row with v."""
    return [dot(row, v) for row in matrix]


def diagonal(matrix: Matrix) -> Vector:
    return [row[j] for j, row in enumerate(matrix)]


def transposed(matrix: Iterable[Sequence[float]]) -> Matrix:
    """Rows become columns, and columns become rows."""
    return list(map(list, zip(*matrix)))
