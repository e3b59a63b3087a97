"""The four likelihoods, worked by hand and by finite differences."""

import random
from functools import partial
from math import inf, log

from logreg_scratch.likelihoods.binomial import Binomial, signs_of
from logreg_scratch.likelihoods.cumulative import Cumulative
from logreg_scratch.likelihoods.firth import Firth
from logreg_scratch.likelihoods.softmax import Softmax
from logreg_scratch.solver.design import Design, ScaledColumn
from tests.helpers import Case, noisy_rows


def design(*columns):
    return Design([ScaledColumn(column) for column in columns])


def diagonal_of(matrix):
    return [row[j] for j, row in enumerate(matrix)]


class TwoClasses(Case):
    def test_worked_by_hand(self):
        """p is 1/2 and 3/4, so the rows' curvatures are 4 * 1/4 and 16 * 3/16."""
        here = Binomial(design([1, 1], [0, 2]), signs_of([1, 0]), [4, 16], [0, log(3) / 2])
        self.close(here.loss, 4 * log(2) + 16 * log(4))
        self.close(here.gradient(), [10, 24])
        self.close(here.hessian(), [[4, 6], [6, 12]])
        self.close(here.hessian_diagonal(), [4, 12])

    def test_a_hopelessly_wrong_row_keeps_its_loss_and_some_curvature(self):
        here = Binomial(design([1]), signs_of([0]), [2], [800])
        self.close([here.loss, here.gradient()], [1600, 2])
        self.assertTrue(0 < here.hessian_diagonal()[0] < 1e-15)

    def test_only_rows_that_cost_less_than_the_doubt_are_left_out(self):
        """At p = 1/2 the rows cost 1, 2 and 4, and their curvatures are half of that."""
        here = Binomial(design([1, 1, 1]), signs_of([0, 1, 0]), [2, 4, 8], [0])
        self.assertIsNone(here.without_certainties(1))
        for doubt, curvature in (1.5, 3), (2, 3), (3, 2), (5, 0):
            with self.subTest(doubt):
                self.close(here.without_certainties(doubt).hessian(), curvature)
        self.close(here.hessian(), 3.5)


class SeveralClasses(Case):
    def test_worked_by_hand(self):
        """One row of class 1, with x = 2 and a weight of 64. p is 1/8, 2/8 and 5/8."""
        here = Softmax(design([2]), [1], [64], range(1, 3), [log(2) / 2, log(5) / 2])
        self.close(here.loss, 64 * log(4))
        self.close(here.gradient(), [-96, 80])
        self.close(here.hessian(), [[48, -40], [-40, 60]])
        self.close(here.hessian_diagonal(), [48, 60])

    def test_the_loss_is_exact_where_the_probability_rounds_to_0(self):
        self.close(Softmax(design([1]), [0], [3], range(1, 3), [900, 900]).loss, 3 * (900 + log(2)))

    def test_only_other_classes_that_cost_less_than_the_doubt_are_left_out(self):
        """Four even classes, in rows of classes 0 and 1 where each costs 1 and 2."""
        here = Softmax(design([1, 1]), [0, 1], [4, 8], range(4), [0] * 4)
        self.assertIsNone(here.without_certainties(1))
        for doubt, curvature in (1.5, 8 * 3 / 16), (2, 8 * 3 / 16), (3, 0):
            with self.subTest(doubt):
                self.close(here.without_certainties(doubt).hessian_diagonal(), [curvature] * 4)


class RankedClasses(Case):
    def at(self, thresholds, counts=(16, 32, 48)):
        """Three classes and no features. Each class is one row, and the middle one asks twice."""
        low, middle, high = counts
        X = design([1, 1, 0, 0], [0, 0, 1, 1])
        return Cumulative(
            X, signs_of([1, 0, 1, 0]), [low, middle, middle, high], counts, thresholds
        )

    def test_worked_by_hand(self):
        """The classes' chances are 1/4, 1/2 and 1/4.

        The questions curve the loss by 3/16 of their weight: 9 and 15. With e^-width = 1/9, the
        width's factor curves it by 32 * (1/9) / (8/9)^2 = 4.5.
        """
        here = self.at([-log(3), log(3)])
        self.close(here.loss, 16 * log(4) + 32 * log(2) + 48 * log(4))
        self.close(here.gradient(), [0, 24])
        self.close(here.hessian(), [[13.5, -4.5], [-4.5, 19.5]])
        self.close(here.hessian_diagonal(), [13.5, 19.5])

    def test_thresholds_that_meet_or_cross_are_impossible(self):
        for thresholds in [0.5, 0.5], [0.5, 0.4]:
            self.assertEqual(self.at(thresholds).loss, inf)

    def test_a_width_that_curves_less_than_the_doubt_is_left_out(self):
        """The questions cost 12, 8, 8 and 0.75, and the width's curvature is 4.5."""
        here = self.at([-log(3), log(3)], (16, 32, 1))
        self.close(here.without_certainties(4).hessian(), [[13.5, -4.5], [-4.5, 10.5]])
        self.close(here.without_certainties(5).hessian(), [[9, 0], [0, 6]])


class FirthsPenalty(Case):
    X, Z = (-1, 0, 1, 2, 4), (1, -1, 2, 1, -2)

    def usual(self, *columns):
        return partial(
            Binomial, design([1] * 5, *columns), signs_of([0, 1, 0, 1, 1]), [1, 2, 1, 3, 1]
        )

    def test_worked_by_hand(self):
        """As many rows as coefficients, so each leverage is 1 and adds 1 to its row's weight.

        p is 1/2 and 3/4, and the usual Hessian is [[4, 6], [6, 12]], whose determinant is 12.
        """
        usual = partial(Binomial, design([1, 1], [0, 2]), signs_of([1, 0]), [4, 16])
        here = Firth(usual, (), [0, log(3) / 2])
        hessian = [[5 / 4 + 51 / 16, 51 / 8], [51 / 8, 51 / 4]]
        self.close(here.leverages, [1, 1])
        self.close(here.loss, 4 * log(2) + 16 * log(4) - log(12) / 2)
        self.close(here.gradient(), [10.25, 24.5])
        self.close(here.hessian(), hessian)
        self.close(here.hessian_diagonal(), diagonal_of(hessian))

    def test_the_gradient_is_the_slope_of_the_loss(self):
        at, b = partial(Firth, self.usual(self.X, self.Z), ()), [0.3, -0.4, 0.2]
        for j, slope in enumerate(at(b).gradient()):
            up, down = (at([x + h * (k == j) for k, x in enumerate(b)]) for h in (1e-6, -1e-6))
            self.close(slope, (up.loss - down.loss) / 2e-6)

    def test_a_repeated_column_is_impossible_unless_it_is_dropped(self):
        once, twice = self.usual(self.X), self.usual(self.X, self.X)
        self.assertEqual(Firth(twice, (), [0.3, -0.4, 0]).loss, inf)
        self.close(Firth(twice, [2], [0.3, -0.4, 0]).loss, Firth(once, (), [0.3, -0.4]).loss)

    def test_the_loss_is_exact_where_columns_nearly_repeat(self):
        """Putting x + gap * z in the place of z multiplies det H by gap^2."""
        b = [0.3, -0.4, 0]
        apart = Firth(self.usual(self.X, self.Z), (), b).loss
        for gap in 1e-2, 1e-4, 1e-6:
            near = [x + gap * z for x, z in zip(self.X, self.Z)]
            self.close(Firth(self.usual(self.X, near), (), b).loss, apart - log(gap), 1e-9)


class Derivatives(Case):
    def test_each_likelihood(self):
        rng = random.Random(0)
        *columns, ranks = zip(*noisy_rows(40, 4, 3))
        X = Design([ScaledColumn([1.0] * 40), *map(ScaledColumn, columns)])
        y, weights = [-1.0 if rank else 1.0 for rank in ranks], [rng.uniform(0.5, 2) for _ in ranks]
        for size, likelihood in [
            (5, partial(Binomial, X, y, weights)),
            (10, partial(Softmax, X, ranks, weights, range(1, 3))),
            (15, partial(Softmax, X, ranks, weights, range(3))),
            (5, partial(Cumulative, X, y, weights, [3.0, 4.0, 5.0, 6.0])),
        ]:
            b = sorted(rng.uniform(-0.5, 0.5) for _ in range(size))
            here = likelihood(b)
            for j in range(size):
                self.close(here.hessian_diagonal()[j], here.hessian()[j][j])
                unit = [float(k == j) for k in range(size)]
                up, down = (likelihood([x + h * u for x, u in zip(b, unit)]) for h in (1e-6, -1e-6))
                self.close(here.gradient()[j], (up.loss - down.loss) / 2e-6, within=1e-6)
                curvatures = [(a - c) / 2e-6 for a, c in zip(up.gradient(), down.gradient())]
                self.close(
                    [here.hessian()[j], here.hessian_times(unit)], [curvatures] * 2, within=1e-6
                )
