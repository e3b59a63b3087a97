"""What is typical of a column of numbers: its median, and the range in which its values lie.

One wild cell, such as an age of 999, moves neither. Such a cell is called an outlier.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import dist, inf

REACH = 5  # A value is far off if it lies this many widths of the usual range beyond that range.
FEW_VALUES = 9  # So few different values may be doses of 1, 10 and 100, whose steps are long,
REACH_OF_FEW = 11  # and so the reach is longer. A code of 99 on a scale of 1 to 9 is still far off.
BLOCK = 100  # So many values in the usual range pass the quick test of all_within together.

Range = tuple[float, float]


def weighted_median(values: Sequence[float], weights: Sequence[float]) -> float:
    """The median, where a weight of 3 counts a value three times.

    >>> weighted_median([1, 2, 999], [1, 1, 1]), weighted_median([1, 2, 999], [2, 1, 1])
    (2.0, 1.5)
    """
    ordered, their_weights = zip(*sorted(zip(values, weights)))
    totals = list(accumulate(their_weights))
    half = totals[-1] / 2
    rounding = 1e-12 * half
    lower = ordered[bisect_left(totals, half - rounding)]
    upper = ordered[bisect_right(totals, half + rounding)]
    return float(lower / 2 + upper / 2)


def median_of_sorted(ordered: Sequence[float]) -> float:
    lower = ordered[(len(ordered) - 1) // 2]
    upper = ordered[len(ordered) // 2]
    return lower / 2 + upper / 2  # Their sum could overflow.


def within_reach(usual: Range, widths: float = REACH) -> Range:
    """The lowest and the highest value that are not far off.

    >>> within_reach((20, 80))
    (-280, 380)
    """
    low, high = usual
    reach = widths * (high - low)
    return low - reach, high + reach


def all_within(values: tuple[float, ...], reach: Range) -> bool:
    """Does every value lie in a range?

    If the values are near its middle all together, then each of them is. math.dist finds that
    distance five times as fast as min and max find the ends.

    >>> all_within((1, 9), (0, 10)), all_within((1, 11), (0, 10))
    (True, False)
    """
    lowest, highest = reach
    middle = lowest / 2 + highest / 2
    if dist(values, (middle,) * len(values)) <= highest - middle:
        return True
    return lowest <= min(values) and max(values) <= highest


def usual_range(ordered: Sequence[float]) -> Range:
    """The range of some sorted values, without those that are far off.

    Start from the middle half of the rows, and of their different values. Take in every value that
    is within reach, which widens the reach, and repeat. So a long, unbroken tail is taken in, and
    a value beyond a jump is not.

    >>> usual_range([*range(20, 81), 999, 999]), usual_range([2**k for k in range(12)])
    ((20, 80), (1, 2048))
    >>> usual_range([0, 0, 1, 1, 99]), usual_range([1, 1, 10, 10, 100])
    ((0, 1), (1, 100))
    """
    values = list(dict.fromkeys(ordered))
    # Both middle halves are needed where most rows hold one value, such as 0.
    low = min(ordered[len(ordered) // 4], values[(len(values) + 1) // 4])
    high = max(ordered[3 * len(ordered) // 4], values[-1 - (len(values) + 1) // 4])
    if low == high:  # A range without width has no reach, so take in the nearest other value.
        nearest = min(values, key=lambda value: abs(value - low) or inf)
        low, high = sorted([low, nearest])
    widths = REACH_OF_FEW if len(values) <= FEW_VALUES else REACH
    usual = low, high
    while True:
        lowest, highest = within_reach(usual, widths)
        wider = values[bisect_left(values, lowest)], values[bisect_right(values, highest) - 1]
        if wider == usual:
            return usual
        usual = wider
