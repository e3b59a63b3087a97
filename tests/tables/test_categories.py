"""Categories that a loader easily gets wrong."""

import logreg_scratch as lr
from tests.helpers import BASE, BASE_COEF, Case, column, fit, from_counts, load


class Categories(Case):
    def test_case_matters_in_codes(self):
        for codes in ["AA", "Aa", "aa"], ["B", "b"], ["AaBb", "AABB", "aabb"], ["mW", "MW"]:
            with self.subTest(codes), self.notices("Kept apart"):
                self.assertEqual(column(*codes * 2), codes * 2)
        with self.notices("Kept apart"):
            s = fit(from_counts(("aa", 1, 3), ("AA", 3, 1), ("Aa", 2, 2))).summary()
        self.close(s.odds_ratio, [1 / 3, 3, 9])
        self.assertEqual(lr.accuracy_metric(["B", "b"], ["b", "b"]), 50)

    def test_slips_merge_with_a_notice(self):
        with self.notices("'yes' as 'Yes', 'NO' as 'No', 'Yes.' as 'Yes'.*text="):
            cells = column("Yes", "Yes", "No", "No", "yes", "NO", "Yes.")
        self.assertEqual(cells, ["Yes", "Yes", "No", "No", "Yes", "No", "Yes"])

    def test_text_is_verbatim(self):
        cells = ["NA", "Na", "yes", "Yes", "?", "1.0", "1"]
        self.assertEqual(column(*cells, "", text=["x"]), [*cells, None])
        table = load("x,y\n" + "".join(f"{c},{y}\n" for c in cells for y in (0, 1)), text=["x"])
        self.assertEqual(len(fit(table).terms_), len(cells) - 1)

    def test_a_verbatim_label(self):
        table = load("x,y\n" + "1,NA\n2,EU\n3,NA\n2,NA\n1,EU\n3,EU\n" * 2, text=["y"])
        self.assertEqual(fit(table).classes_, ["EU", "NA"])
        self.assertEqual(lr.evaluate_algorithm(table, lr.zero_rule, 2), [50, 50])

    def test_a_gap_word_among_its_like(self):
        for cells in ["EU", "NA", "APAC"], ["Cl", "Na", "Fe"]:
            with self.notices(r"taken as a gap.*text=\['x'\]"):
                self.assertEqual(column(*cells), [cells[0], None, cells[2]])

    def test_tick_boxes(self):
        for tick in "Yes", 1:
            rows = from_counts((tick, 2, 6), (None, 6, 2))
            with self.notices("ticked and blank"):
                model = fit(rows)
            self.close(
                [model.summary().odds_ratio, model.predict_proba([[None]])], [1 / 3, 9, 0.75, 0.25]
            )
            self.assertIsNotNone(model.summary().std_error[1])
            with self.notices("ticked and blank"):
                self.assertEqual(lr.evaluate_algorithm(rows, n_folds=2, seed=0), [75, 75])

    def test_a_zero_is_no_tick(self):
        rows = [[x, 0 if i % 5 else None, y] for i, (x, y) in enumerate(BASE)]
        with self.notices("same in every row"):
            self.close(fit(rows).summary().coef, [*BASE_COEF, None])

    def test_a_dipstick(self):
        cells = ["-", "1+", "2+", "3+", "4+"] * 4
        self.assertEqual(column(*cells), cells)

    def test_sorted_as_r_sorts(self):
        for pair in ["échec", "succès"], ["-", "+"], ["no", "Yes"], ["<=50K", ">50K"]:
            rows = [[x, pair[y]] for x, y in from_counts((0, 2, 1), (1, 1, 2))]
            self.assertEqual(fit(rows[::-1]).summary().classes, pair)
