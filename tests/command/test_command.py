import csv
import io
import os
import random
import subprocess
import sys
import tempfile
import unittest
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import mean
from unittest import mock

import logreg_scratch as lr
from logreg_scratch.__main__ import main
from tests.helpers import BASE, BASE_COEF, ROOT, Case, fit

COMMAND = [sys.executable, "-m", "logreg_scratch"]


def run(*args):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        return main(list(map(str, args))), out.getvalue(), err.getvalue()


class Command(Case):
    def setUp(self):
        super().setUp()
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory()), "table.csv")
        self.saved = self.file.with_suffix(".json")
        lines = [f"{i},{['nej', 'så'][y]},{x}\n" for i, (x, y) in enumerate(BASE)]
        self.file.write_text("id,answer,größe\n" + "".join(lines), encoding="utf-8")

    def test_pima(self):
        status, out, err = run()
        exact = lr.as_algorithm(lr.LogisticRegression())
        accuracy = mean(lr.evaluate_algorithm(lr.load_pima(), exact, seed=1))
        self.assertEqual((status, err), (0, ""))
        for text in "768 rows", f"Mean accuracy: {accuracy:.2f}%", "65.10%", "recall", "AIC 741.45":
            self.assertIn(text, out)
        chances = lr.as_algorithm(lr.LogisticRegression(), probabilities=True)
        for name, metric in ("log loss", lr.log_loss), ("AUC", lr.roc_auc):
            figure = mean(lr.evaluate_algorithm(lr.load_pima(), chances, metric=metric, seed=1))
            self.assertIn(f"Mean {name}: {figure:.4f}", out)

    def test_model_flags(self):
        table = lr.Table(
            [[x + 1, i % 3, y] for i, (x, y) in enumerate(BASE)], ["a, b", "n_folds", "y"]
        )
        with self.file.open("w", newline="") as file:
            csv.writer(file).writerows([table.columns, *table, [None, 1, 1]])
        for flags, settings in [
            (["--features", "a, b"], {"terms": ["a, b"]}),
            (["--terms", "log(a, b),n_folds"], {"terms": ["log(a, b)", "n_folds"]}),
            (["--categorical", "n_folds", "--firth"], {"categorical": [1], "firth": True}),
            (["--reference", "n_folds=2"], {"reference": {"n_folds": 2}}),
            (["--class-weight", "1=3,0=1"], {"class_weight": {1: 3}}),
            (["--missing", "fill", "--l1", 1], {"missing": "fill", "l1": 1}),
        ]:
            status, _, err = run(self.file, *flags, "--save", self.saved)
            self.assertEqual((status, err), (0, ""))
            with self.quietly():
                expected = fit(table + [[None, 1, 1]], **settings)  # noqa: RUF005
            self.close(lr.load_model(self.saved).coef_, expected.coef_)
        self.assertIn("Mean accuracy: 48.", run(self.file, "--threshold", 1)[1])

    def test_every_remedy_is_a_flag_that_works(self):
        rows = "1,4,0\n2,7,1\n3,4,1\n2,7,0\n" * 3
        for text, remedy in [
            ("x,n_folds,y\n" + rows + "1,NORTH,0\n", "--text n_folds"),
            ("2019,2020,kind\n" + rows.replace(",0", ",a").replace(",1", ",b"), "--header"),
            ("x;z;y\n" + rows.replace(",", ";").replace("7", "7.125"), "--decimal ,"),
        ]:
            self.file.write_text(text)
            status, _, err = run(self.file)
            self.assertEqual(status, 2)
            self.assertIn(remedy, err)
            self.assertEqual(run(self.file, *remedy.split())[0], 0)
        self.file.write_text(rows.replace(",", ":"))
        self.assertIn("--delimiter", run(self.file)[2])
        self.assertIn("Read 12 rows", run(self.file, "--delimiter", ":", "--no-header")[1])
        out = " ".join(run(ROOT / "data" / "penguins.csv", "--label", "species")[1].split())
        self.assertEqual((out.count("are separated"), out.count("try --l2 1.")), (1, 1))

    def test_control_characters_never_reach_the_terminal(self):
        rows = "".join(f"{i}\x1b[1m,\x9b{x},\x07{y}\n" for i, (x, y) in enumerate(BASE))
        self.file.write_text("id,\x1b[2Jx,y\x1b\n" + rows, encoding="utf-8")
        for flags in ["--save", self.saved], ["--model", self.saved], ["--label", "nope"]:
            _, out, err = run(self.file, *flags)
            self.assertTrue((out + err).replace("\n", "").isprintable())
            self.assertIn(r"\x1b", out + err)

    def test_predicting(self):
        lines = [f"{i},{x},{['-1', '+1'][y]}\n" for i, (x, y) in enumerate(BASE)]
        self.file.write_text("id,x,=won\n" + "".join(lines))
        run(self.file, "--features", "x", "--save", self.saved)
        self.file.write_text(
            "x,fare,ID\n0,1.5,0013\n3,2.5,=1+1\n,3.5,12345678901234567890\n0,4.5,7\n"
        )
        status, out, err = run(self.file, "--model", self.saved, "--threshold", 0.6)
        header, *rows = csv.reader(io.StringIO(out))
        self.assertEqual((status, header), (0, ["ID", "'=won", "P(-1)", "P(+1)"]))
        starts = [["0013", "-1"], ["'=1+1", "+1"], ["12345678901234567890", "-1"], ["7", "-1"]]
        self.assertEqual([row[:2] for row in rows], starts)
        chances = [lr.sigmoid(BASE_COEF[0] + BASE_COEF[1] * x) for x in (0, 3, 1.5, 0)]
        self.close([float(row[3]) for row in rows], chances)
        self.assertRegex(err, "^Note: Gaps were filled.*x")

    def test_choosing_identifiers_and_no_escape(self):
        run(self.file, "--label", "answer", "--save", self.saved)
        self.file.write_text("id,größe,note\n7,3,=x\n", encoding="utf-8")
        flags = "--model", self.saved, "--identifiers", "note,id"
        _, out, err = run(self.file, *flags)
        self.assertIn("'=x,7,så", out)
        self.assertIn("--no-escape", err)
        self.assertIn("\n=x,7,så", run(self.file, *flags, "--no-escape")[1])

    def test_output_holds_what_would_have_been_printed(self):
        run(self.file, "--label", "answer", "--save", self.saved)
        output = self.file.with_name("predictions.csv")
        printed = run(self.file, "--model", self.saved)[1]
        for _ in range(2):  # Earlier predictions are replaced.
            status, out, err = run(self.file, "--model", self.saved, "--output", output)
            self.assertEqual((status, out, output.read_bytes()), (0, "", printed.encode()))
            self.assertIn("Wrote 40 predictions", err)
        self.file.write_text("größe\nlarge\n", encoding="utf-8")
        self.assertEqual(run(self.file, "--model", self.saved, "--output", output)[0], 2)
        self.assertEqual(output.read_bytes(), printed.encode())

    def test_output_spares_the_rows_and_the_model(self):
        run(self.file, "--label", "answer", "--save", self.saved)
        link = self.file.with_name("link.csv")
        os.link(self.file, link)
        before = self.file.read_bytes(), self.saved.read_bytes()
        for path in self.file, self.saved, link, f"{self.file.parent}/./{self.file.name}":
            status, _, err = run(self.file, "--model", self.saved, "--output", path)
            self.assertEqual((status, err.count("\n")), (2, 1))
            self.assertIn("would be lost", err)
        self.assertEqual((self.file.read_bytes(), self.saved.read_bytes()), before)

    def test_an_auc_says_if_it_rests_on_some_of_the_folds(self):
        self.file.write_text("x,y\n1,0\n2,1\n3,0\n4,1\n5,0\n6,1\n")
        self.assertIn("only 1 of the folds", run(self.file)[1])

    def test_output_replaces_only_predictions(self):
        run(self.file, "--label", "answer", "--save", self.saved)
        other = self.file.with_name("train.csv")
        flags = self.file, "--model", self.saved, "--output", other
        for text in "id,P(x),answer\n1,2,nej\n", "a note (short)\n":
            other.write_text(text)
            self.assertIn("would be lost", run(*flags)[2])
            self.assertEqual(other.read_text(), text)
        for text in "", 'y;P(no);"P(yes; sure)"\r\n', None:
            if text is not None:
                other.write_text(text)
            self.assertEqual(run(*flags)[0], 0)

    def test_counts_and_weights_go_with_the_other_flags(self):
        self.file.write_text("dose,site,died,lived,n\n1,a,1,9,1\n2,b,4,6,2\n3,a,7,3,1\n4,b,9,2,1\n")
        X, pairs = [[1], [2], [3], [4]], [(1, 9), (4, 6), (7, 3), (9, 2)]
        expected = lr.LogisticRegression().fit(X, pairs, [1, 2, 1, 1])
        groups = "--counts", "died,lived", "--weights", "n"
        for flags in ["--terms", "dose"], ["--features", "dose"], ["--exclude", "site"]:
            _, out, _ = run(self.file, *groups, *flags, "--save", self.saved)
            self.assertIn(f"deviance {expected.summary().deviance:.2f} on 3 df", out)
            self.close(lr.load_model(self.saved).coef_, expected.coef_)
            self.assertEqual(len(run(self.file, "--model", self.saved)[1].splitlines()), 5)
        for flags in (
            [*groups, "--folds", 2],
            [*groups, "--label", "died"],
            ["--counts", "died"],
            ["--counts", "died,died"],
            ["--counts", "died,site"],
            ["--counts", "died,n-died"],
            ["--counts", "died,lived", "--weights", "site"],
            ["--counts", "died,lived", "--weights", "lived"],
            ["--counts", "died,lived", "--weights", "died"],
        ):
            with self.subTest(flags):
                status, out, err = run(self.file, *flags)
                self.assertEqual((status, out, err.count("\n")), (2, "", 1))

    def test_long_output_is_cut_short_and_says_how_to_see_the_rest(self):
        rng = random.Random(0)
        lines = [",".join([*(f"q{j}" for j in range(12)), "y"])]
        for i in range(160):
            answers = rng.choices(["Yes", "Yes", "yes", "No", "No"], k=12)
            lines.append(",".join([*answers, f"the_class_with_number_{i % 8}"]))
        self.file.write_text("\n".join(lines))
        flags = self.file, "--l2", 1, "--folds", 2
        short, full = run(*flags)[1], run(*flags, "--full")[1]
        self.assertLess(short.count("\n"), 100)
        self.assertLessEqual(max(map(len, short.splitlines())), 100)
        self.assertEqual((short.count("--full"), full.count("--full")), (3, 0))
        self.assertIn("To see all 91 terms", short)
        self.assertIn("McFadden", short)
        for text in "In column 'q11'", "actual \\ predicted", "number_7: q11=Yes":
            self.assertNotIn(text, short)
            self.assertIn(text, full)

    def test_an_accuracy_that_is_only_the_baselines(self):
        self.assertNotIn("no better", run(self.file, "--label", "answer")[1])
        self.file.write_text("x,y\n" + "".join(f"{i % 7},{i % 20 // 19}\n" for i in range(200)))
        out = " ".join(run(self.file)[1].split())
        self.assertEqual(out.count("no better"), 1)
        self.assertRegex(out, "Note: .*95.0%.*no better.*recall")

    def test_a_column_that_no_term_uses_may_hold_anything(self):
        lines = [f"{i or 'oops'},{x},{y}\n" for i, (x, y) in enumerate(BASE)]
        self.file.write_text("other,x,y\n" + "".join(lines))
        self.assertEqual(run(self.file)[0], 2)
        self.assertIn("0.90818", run(self.file, "--terms", "x")[1])

    @unittest.skipUnless(os.name == "posix", "needs a limit on the size of files")
    def test_unbuffered_output_that_is_cut_short(self):
        import resource

        run(self.file, "--label", "answer", "--save", self.saved)
        with self.file.with_name("out.csv").open("wb") as out:
            done = subprocess.run(
                [sys.executable, "-uB", *COMMAND[1:], self.file, "--model", self.saved],
                cwd=ROOT,
                stdout=out,
                stderr=subprocess.PIPE,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)),
            )
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"could not be written", done.stderr)

    def test_the_model_tells_names_from_values(self):
        for training, flags, new in [
            ("red,1,0\nblue,2,1\nred,3,1\nblue,1,0\n" * 5, [], "red,\nblue,4\n"),
            (
                "id,400,y\n" + "1,1,0\n2,2,1\n3,3,0\n4,2,1\n" * 5,
                ["--header", "--features", "400"],
                "id,400\n7,1\n8,2\n",
            ),
        ]:
            self.file.write_text(training)
            run(self.file, *flags, "--save", self.saved)
            self.file.write_text(new)
            self.assertEqual(run(self.file, "--model", self.saved)[1].count("\n"), 3)

    def test_saving_spares_other_files(self):
        self.saved.write_text('{"my": "notes"}')
        self.assertIn("would be lost", run("--save", self.saved)[2])
        self.assertEqual(self.saved.read_text(), '{"my": "notes"}')
        self.saved.unlink()
        self.assertEqual([run("--save", self.saved)[0] for _ in range(2)], [0, 0])

    def test_a_full_disk(self):
        with mock.patch("builtins.print", side_effect=[OSError(28, "No space left"), None]) as out:
            self.assertEqual(run()[0], 2)
        self.assertIn("could not be written: No space left", out.call_args.args[0])

    def test_flags(self):
        saved = self.saved
        _, out, _ = run(self.file, "--label", "Answer", "--positive", "nej", "--save", saved)
        self.assertEqual(out.count("Left out as identifiers"), 1)
        self.close(lr.load_model(saved).summary().coef, [-b for b in BASE_COEF])

    def test_bad_input_gets_one_line(self):
        before = self.file.read_bytes()
        for text, args in [
            ("No such file", ["nowhere.csv"]),
            ("id, answer", [self.file, "--label", "x"]),
            ("--label", [self.file, "--label", "id"]),
            ("--encoding", [self.file, "--encoding", "ascii"]),
            ("no text encoding", [self.file, "--encoding", "rot13"]),
            ("would be lost", [self.file, "--save", self.file]),
            ("--folds", ["--folds", "1"]),
            ("--folds", ["--folds", "x"]),
            ("--l2", ["--l2", "nan"]),
            ("--class-weight", ["--class-weight", "heavy"]),
            ("--threshold", ["--threshold", "50"]),
            ("--output is for predicting", [self.file, "--output", self.saved]),
            ("--l2 is for fitting", [self.file, "--model", self.saved, "--l2", 1]),
        ]:
            status, _, err = run(*args)
            self.assertEqual((status, err.count("\n")), (2, 1))
            self.assertIn(text, err)
        self.assertEqual(self.file.read_bytes(), before)

    def test_ctrl_c(self):
        with mock.patch("logreg_scratch.command.fitting.load", side_effect=KeyboardInterrupt):
            self.assertEqual(run(), (130, "", ""))

    def test_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(COMMAND, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        self.assertEqual(done.stderr, b"")

    def test_ascii_console(self):
        environment = os.environ | {"PYTHONIOENCODING": "ascii"}
        words = [*COMMAND, self.file, "--label", "answer"]
        done = subprocess.run(words, cwd=ROOT, env=environment, capture_output=True, check=True)
        self.assertIn(rb"Positive class: s\xe5", done.stdout)
