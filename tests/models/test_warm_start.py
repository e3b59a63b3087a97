"""A tall table's search starts from the fit to a few rows, which changes no answer."""

from unittest import mock

from tests.helpers import Case, fit, noisy_rows


class WarmStart(Case):
    def test_any_table_gets_the_fit_that_a_cold_start_finds(self):
        self.enterContext(self.quietly())
        plain = [[a * 1e3 + 1e6, b, y] for a, b, y in noisy_rows(400, 2)]
        tables = {
            "plain": plain,
            "three classes": noisy_rows(600, 1, 3),
            "a class that the few rows lack": [plain[0], [1e6, 0, 2], [1e6, 2, 2], *plain, *plain],
            "a category that they lack": [
                [a, "pqr"[i in (1, 2, 3)], y] for i, (a, _, y) in enumerate(plain)
            ],
            "a wild cell that they lack": [plain[0], [1e12, 0, 0], *plain],
            "a wild cell that fits": [plain[0], [1e12, 0, 1], *plain],
            "a copied column": [[a, 2 * a, y] for a, _, y in plain],
            "separated": [[a, b, int(a > 1e6)] for a, b, _ in plain],
        }
        for name, rows in tables.items():
            cold = fit(rows).summary()
            with (
                self.subTest(name),
                mock.patch("logreg_scratch.models.warm_start.ROWS_PER_COEFFICIENT", 15),
            ):
                warm = fit(rows).summary()
                self.close([warm.coef, warm.std_error], [cold.coef, cold.std_error], 1e-5)
                self.assertEqual(warm.notes, cold.notes)
