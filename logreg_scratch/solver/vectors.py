"""A vector is a list of floats, and a matrix is a list of its rows."""

from collections.abc import Sequence

from ..prediction import dot

Vector = list[float]
Matrix = list[Vector]


def along(start: Sequence[float], size: float, direction: Sequence[float]) -> Vector:
    """start + size * direction.

    >>> along([1.0, 1.0], 2, [0.5, -1.0])
    [2.0, -1.0]
    """
    return [x + size * d for x, d in zip(start, direction)]


def times(matrix: Matrix, v: Sequence[float]) -> Vector:
    return [dot(row, v) for row in matrix]
