"""The command's advice. The flags are taken from what it printed, and it is run again with them."""

import csv
import math
import random
import re
import shlex
import tempfile
from pathlib import Path

import logreg_scratch as lr
from tests.command.test_command import run
from tests.helpers import BASE, Case, from_counts, noisy_rows


def figure(name, printed):
    return float(re.search(rf"{name}:? +(-?[\d.]+)", printed)[1])


class Following(Case):
    def setUp(self):
        super().setUp()
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory()), "table.csv")

    def write(self, header, rows):
        with self.file.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header.split(","), *rows])

    def printed(self, *flags):
        _, out, err = run(self.file, *flags)
        return " ".join((out + err).split())

    def follow(self, flag, *flags, replacing=()):
        """What is printed before and after adding the `flag` as it was offered."""
        before = self.printed(*flags, *replacing)
        value = "" if flag == "--firth" else r" ('[^']*'|\S*[^\s.,])"
        offered = re.search(flag + value, before)
        self.assertTrue(offered, before)
        after = self.printed(*flags, *shlex.split(offered[0]))
        self.assertNotIn("error:", after)
        return before, after


class Columns(Following):
    def test_keeping_an_identifier_keeps_the_other_columns(self):
        for name in "store_id", "store id", "":
            self.write(f"{name},a,b,y", [[i, *row] for i, row in enumerate(noisy_rows(60, 2))])
            before, after = self.follow("--keep")
            self.assertIn("Features (2)", before)
            self.assertIn("Features (3)", after)

    def test_a_second_identifier_is_kept_beside_the_first(self):
        self.write("a_id,b_id,x,y", [[i, i * 7 % 40, *row] for i, row in enumerate(BASE)])
        self.assertIn("Features (3)", self.follow("--keep", "--keep", "a_id")[1])

    def test_the_only_column_is_an_identifier(self):
        self.write("shop_id,y", [[i // 4, i % 2] for i in range(60)])
        self.assertIn("Mean accuracy", self.follow("--keep")[1])

    def test_a_column_without_a_name_is_called_by_its_place_in_the_file(self):
        self.write("x,y,,", [[a, y, "", b] for a, b, y in noisy_rows(40, 2)])
        self.assertIn("Features (2): x, column 4", self.printed("--label", "y"))
        self.assertIn(
            "Features (1): column 4", self.printed("--label", "y", "--features", "column 4")
        )

    def test_excluding_as_many_columns_with_gaps_as_it_takes(self):
        rows = [
            [x, b if i % 3 == 0 else "", c if i % 4 == 0 else "", "" if i == 1 else d, y]
            for i, (x, b, _, c, d, y) in enumerate(noisy_rows(120, 5))
        ]
        self.write("x,b,c,d,y", rows)
        before, after = self.follow("--exclude")
        self.assertIn("No standard errors", before)
        self.assertNotIn("No standard errors", after)
        self.assertIn("Features (2): x, d", after)

    def test_the_only_column_has_the_gaps(self):
        self.write("x,y", BASE + [["", 0], ["", 1]] * 25)
        self.assertNotIn("No standard errors", self.follow("--missing")[1])

    def test_filling_uses_every_row(self):
        self.write("x,y", [*BASE, ["", 1]])
        self.assertIn("41 rows used", self.follow("--missing")[1])

    def test_text_keeps_a_word_that_looked_like_a_gap(self):
        self.write("region,y", from_counts(("EU", 6, 3), ("NA", 2, 6), ("US", 5, 5)))
        self.assertIn("region=NA", self.follow("--text")[1])

    def test_an_encoding(self):
        self.file.write_bytes(("größe,y\n" + "1,0\n2,1\n2,0\n1,1\n" * 3).encode("cp1252"))
        self.assertIn("größe", self.follow("--encoding")[1])


class Separation(Following):
    ROWS = from_counts(("a", 0, 3), ("b", 0, 2), ("c", 9, 6), ("d", 4, 8))

    def test_each_remedy(self):
        self.write("site,y", self.ROWS)
        self.assertNotIn("no estimate", self.follow("--firth")[1])
        self.assertNotIn("separated", self.follow("--l2")[1])
        self.close(figure("site=d", self.follow("--reference")[1]), math.log(3), 1e-4)

    def test_firth_is_not_offered_where_it_would_give_no_standard_errors(self):
        self.write("site,x,y", [[k, i % 5 or "", y] for i, (k, y) in enumerate(self.ROWS)])
        for flags in ["--missing", "fill"], ["--class-weight", "1=2"]:
            printed = self.printed(*flags)
            self.assertIn("separated", printed)
            self.assertNotIn("--firth", printed)


class WorseThanGuessing(Following):
    def helps(self, flag, cause, *flags):
        before, after = self.follow(flag, *flags)
        self.assertRegex(before, f"worse than guessing.*{cause}")
        promised = float(re.search(r"gives a log loss of (\d\.\d+)", before)[1])
        self.assertEqual(figure("Mean log loss", after), promised)
        self.assertLess(promised, figure("guessing scores", after))
        self.assertNotIn("worse than guessing", after)

    def test_guessing_is_each_classs_share(self):
        self.write("x,y", from_counts((0, 20, 2), (1, 10, 8)))
        expected = lr.log_loss([0, 0, 0, 1], [0.25] * 4)
        self.assertIn(f"guessing scores {expected:.4f}", self.printed())

    def test_too_many_columns(self):
        self.write(",".join(f"x{j}" for j in range(15)) + ",y", noisy_rows(70, 15, seed=3))
        self.helps("--l2", "overfitting")

    def test_a_code_that_only_the_dropped_rows_hold(self):
        rows = [[x, x + b, 1 + i % 3, y] for i, (x, b, y) in enumerate(noisy_rows(150, 2))]
        self.write("score,days,weight,y", [*rows, *[[0, 999999, "", y] for y in (0, 1) * 5]])
        self.helps("--missing", "far-off value.*days has 999999")

    def test_one_slip(self):
        rows = [[x, x + b, y] for x, b, y in noisy_rows(150, 2)]
        self.write("score,days,y", [*rows, [0, 999999, 0], [0, -999999, 0]])
        self.helps("--exclude", "far-off value")

    def test_class_weights(self):
        self.write("x,y", from_counts((0, 90, 3), (1, 60, 9)))
        self.assertRegex(
            self.printed("--class-weight", "balanced"), "shift.*Leave out --class-weight"
        )
        self.assertNotIn("worse than guessing", self.printed())

    def test_noise_is_called_that(self):
        rng = random.Random(1)
        self.write("x,y", [[rng.random(), i % 2] for i in range(400)])
        self.assertIn("says too little", self.printed())


class Groups(Following):
    def test_a_column_of_frequencies(self):
        cells = [("new", 90, 30), ("old", 20, 80)]
        rows = [
            [method, school, passed, n * size]
            for method, yes, no in cells
            for school, size in zip("ABC", (1, 2, 3))
            for passed, n in (("yes", yes), ("no", no))
        ]
        self.write("method,school,passed,Freq", rows)
        _, after = self.follow("--weights", "--label", "passed")
        self.close(figure("method=old", after), math.log(20 / 80 / 3), 1e-4)
        self.assertIn("not cross-validated", after)

    def test_frequencies_in_the_last_column_are_not_the_label(self):
        self.write(
            "g,sick,Freq", [["a", "yes", 5], ["a", "no", 15], ["b", "yes", 12], ["b", "no", 8]]
        )
        _, after = self.follow("--weights")
        self.assertIn("Label: sick", after)
        self.close(figure("g=b", after), math.log(12 / 8 * 3), 1e-4)

    def test_successes_as_the_label(self):
        rng = random.Random(0)
        for n_rows, size, other in (60, 6, "total"), (60, 6, "lived"), (8, 50, "total"):
            doses = [i % 4 for i in range(n_rows)]
            dead = [sum(rng.random() < lr.sigmoid(x - 1.5) for _ in range(size)) for x in doses]
            rest = [size if other == "total" else size - k for k in dead]
            self.write(f"dose,{other},dead", zip(doses, rest, dead))
            _, after = self.follow("--counts", replacing=["--label", "dead"])
            model = lr.LogisticRegression().fit([[x] for x in doses], [(k, size - k) for k in dead])
            self.close(figure("dose", after.split("Intercept")[1]), model.coef_[0][0], 1e-4)

    def test_the_trials_given_as_the_failures(self):
        self.write("dose,total,dead", [[1, 10, 2], [2, 12, 6]])
        _, after = self.follow("--counts", replacing=["--counts", "dead,total"])
        self.assertIn("22 trials", after)

    def test_ordinary_tables_get_no_such_note(self):
        self.write("age,visits,y", [[20 + i, 3 + i % 4, i % 3] for i in range(60)])
        self.assertNotRegex(self.printed(), "--counts|--weights")
