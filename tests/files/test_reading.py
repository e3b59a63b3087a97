"""Files as people save them."""

import csv
import gc
import gzip
import io
import random
import tempfile
import zipfile
from pathlib import Path

import logreg_scratch as lr
from tests.helpers import Case, fit, load, noisy_rows

CLEAN = "town,mass,size,kind\nOslo,3700,17.1,a\nLima,5950,15.9,b\nOslo,3500,18.5,a\nLima,530,14,b\n"
ROWS = [["Oslo", 3700, 17.1, "a"], ["Lima", 5950, 15.9, "b"]]
ROWS += [["Oslo", 3500, 18.5, "a"], ["Lima", 530, 14, "b"]]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


class Layout(Case):
    def test_the_same_table_saved_in_other_ways(self):
        for text in [
            "\ufeff" + CLEAN,
            CLEAN.replace("\n", "\r"),
            CLEAN.replace("\n", "\r\r\n"),
            CLEAN.replace("\n", ",\n"),
            CLEAN.replace("a\n", "a,\n"),
            CLEAN.replace("kind\n", "kind,\n"),
            CLEAN.replace("\n", "\n  \n,,,\n"),
            CLEAN.replace(",", " , "),
            CLEAN.replace(",", ",\t"),
            CLEAN.replace(",", " \t  "),
            CLEAN.replace("Oslo,", '"Oslo" ,'),
            CLEAN.replace("Lima", "'Lima'"),
            CLEAN.replace("3700", '"3,700"'),
            "sep=;\n" + EUROPEAN,
            EUROPEAN.replace("3700", "3.700").replace("5950", "5.950").replace("3500", "3.500"),
            "Field report,,,\n,,,\n" + CLEAN,
            "Field report\nExported,2020-03-23\n\n" + CLEAN,
            "# a, b, c, d\n" + CLEAN,
        ]:
            with self.subTest(text):
                table = load(text)
                self.assertEqual((table, table.columns), (ROWS, ["town", "mass", "size", "kind"]))

    def test_random_tables_in_random_dialects(self):
        words = ["red", "dark blue", "a,b", "x;y", 'say "hi"', "né", "None", "two\nlines"]
        for seed in range(300):
            rng = random.Random(seed)
            makers = [
                lambda rng=rng: float(rng.randint(-50, 5000)),
                lambda rng=rng: round(rng.uniform(-9, 99), 2),
                lambda rng=rng: rng.choice(words),
            ]
            kinds = [rng.choice(makers[:2]), *rng.choices(makers, k=rng.randint(0, 4))]
            rows = [[*(make() for make in kinds), "ny"[i % 2]] for i in range(rng.randint(6, 30))]
            rng.choice(rows[1:])[rng.randrange(len(kinds))] = None
            delimiter, header, gap = (
                rng.choice(",;\t| "),
                rng.random() < 0.6,
                rng.choice(["?", "NA"]),
            )
            mark = rng.choice(".,") if delimiter in ";\t|" else "."
            file = io.StringIO()
            quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
            ending = rng.choice(["\n", "\r\n", "\r"])
            writer = csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator="\r\n")
            names = [f"c{j}" for j in range(len(rows[0]))]
            writer.writerows([["Report"], []] * (header and rng.random() < 0.3) + [names] * header)
            for row in rows:
                cells = [f"{c:g}".replace(".", mark) if isinstance(c, float) else c for c in row]
                writer.writerow([cell or gap for cell in cells])
            with self.subTest(seed):
                table = load(file.getvalue().replace("\r\n", ending))
                self.assertEqual((table, table.named), (rows, header))

    def test_headers(self):
        for text, named in [
            ("1,2,0\n3,4,1\n", False),
            ("red,a\nred,b\nblue,a\n", False),
            ("colour,kind\nred,a\nred,b\n", True),
            ("age,2019,y\n1,2,0\n3,4,1\n", True),
            ("0,1,2\n1.5,2.5,0\n3.5,4.5,1\n", True),
            ("0,1\n1.5,0.0\n2.5,1.0\n", True),
            ("0,1\n0.5,0\n2.5,1\n", False),
            ("sunny,hot,no\nrain,mild,yes\novercast,cool,yes\nrain,cool,no\n", False),
            ("# x,y\n1,0\n2,1\n", True),
        ]:
            with self.subTest(text):
                table = load(text)
                self.assertEqual((table.named, len(table)), (named, text.count("\n") - named))

    def test_a_title_with_as_many_words_as_there_are_columns(self):
        self.assertEqual(load("My survey\n\nx\ty\n3\ta\n6\tb\n"), [[3, "a"], [6, "b"]])

    def test_spaces_do_not_outvote_tabs(self):
        self.assertEqual(load("Doe, Ann\t0\nRoe, Bob\t1\n" * 9)[:1], [["Doe, Ann", 0]])
        self.assertEqual(load('"x"\t"y"\n' + '"22,3"\t"0,5"\n' * 9)[:1], [[22.3, 0.5]])

    def test_the_limit_on_titles(self):
        table = "a,b,y\n" + "1,2,0\n3,4,1\n" * 60
        self.assertEqual(len(load("A title\n" * 50 + table)), 120)
        with self.refuses("too many title lines"):
            load("A title\n" * 51 + table)

    def test_names_that_are_also_values(self):
        with self.notices("taken as names"):
            self.assertEqual(load("words,spam\n50,spam\n40,ham\n").columns, ["words", "spam"])
        text = "smoker,sex,cancer\n" + "smoker,m,cancer\nnever,f,healthy\n" * 5
        with self.refuses("names or data"):
            load(text)
        self.assertEqual([len(load(text, header=h)) for h in (True, False)], [10, 11])

    def test_one_column_of_new_rows(self):
        self.assertEqual(load("hours\n0,25\n4,5\n", label=False), [[0.25], [4.5]])
        self.assertEqual(load("study hours\n3\n4\n", label=False), [[3], [4]])
        self.assertEqual(load("a b\n3 100\n4 200\n", label=False), [[3, 100], [4, 200]])

    def test_choosing_columns(self):
        table = load(CLEAN, label=" TOWN", features=["Size", 1])
        self.assertEqual(
            (table.columns, table[0]), (["size", "mass", "town"], [17.1, 3700, "Oslo"])
        )
        self.assertEqual(load(CLEAN, label=0).columns, ["mass", "size", "kind", "town"])
        self.assertEqual(load("a,b\n1,\n2,3\n", label=False), [[1, None], [2, 3]])
        with self.refuses("No column is named 'age'.*town, mass, size, kind"):
            load(CLEAN, label="age")
        with self.refuses("cannot be a feature"):
            load(CLEAN, features=["kind"])

    def test_excluding_and_keeping(self):
        text = "shop_id,a,b,y\n" + "".join(f"{i},{i % 3},?,{i % 2}\n" for i in range(20))
        self.assertEqual(load(text, exclude=["b", 1]).columns, ["shop_id", "y"])
        self.assertEqual(load(text, exclude="b").identifiers, ["shop_id"])
        self.assertEqual(load(text, keep=["shop_id"]).identifiers, [])
        self.assertEqual(
            load(text, features=["a"], keep=["shop_id"]).columns, ["a", "shop_id", "y"]
        )
        for options, cause in [
            ({"exclude": ["y"]}, "cannot be excluded"),
            ({"exclude": ["a"], "keep": ["a"]}, "both"),
            ({"exclude": ["c"]}, "No column is named"),
        ]:
            with self.refuses(cause):
                load(text, **options)

    def test_a_column_without_a_name_is_found_again_where_the_label_is_gone(self):
        rows = noisy_rows(30, 3)
        train = load("x,z,y,\n" + "".join(f"{a},{b},{y},{c}\n" for a, b, c, y in rows), label="y")
        self.assertEqual(train.columns, ["x", "z", "column 4", "y"])
        expected = fit(rows).predict_proba([[0.5, 1.5, 2.5]])
        self.close(fit(train).predict_proba(load("x,z,\n0.5,1.5,2.5\n", label=False)), expected)

    def test_rows_that_are_left_out_are_announced(self):
        with self.notices("2 rows without a label.*6, 7"):
            self.assertEqual(load(CLEAN + "Oslo,1,2,\nOslo,1,2,NA\n"), ROWS)
        with self.notices("total.*line 6"):
            self.assertEqual(load(CLEAN + "Total (n=4),13680,65.5,4\nSD,1,2,3\n"), ROWS)
        self.assertEqual(len(load("rating,y\n" + "good,1\nbad,0\n" * 4 + "average,1\n")), 9)

    def test_errors_name_the_line(self):
        for pattern, text in [
            ("no rows", ""),
            ("no rows", "a,b,c\n"),
            ("Line 3 has 3 cells", CLEAN.replace("5950,", "")),
            ("Line 3 has 5 cells", CLEAN.replace("5950", "5,950")),
            ("line 1 has 2", "1,2\n1,2,0\n3,4,1\n5,6,1\n"),
            ("line 1 has 2", "a,b\n1,2,0\n2,4,1\n3,6,1\n"),
            ("Line 3 .*quote", CLEAN.replace("Lima,5950", '"Lima,5950')),
            ("Line 2, column 'mass': 'about 3700'", CLEAN.replace("3700", "about 3700")),
            ("Line 1, column 1: 'ca. 5'", "ca. 5,a\n1,b\n2,a\n3,b\n"),
            ("header=True", "2019,2020,kind\n1,2,a\n3,4,a\n5,6,b\n7,8,b\n"),
            ("Line 2.*decimal=", "x;y\n3.700;0\n5.950;1\n"),
        ]:
            with self.subTest(text), self.refuses(pattern):
                load(text)

    def test_encodings(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "table.csv")
        for encoding in "cp1252", "utf-16", "utf-16-le":
            path.write_text(CLEAN.replace("Lima", "Liège"), encoding=encoding)
            with self.refuses("UTF-8.*encoding="):
                lr.load_csv(path)
            self.assertEqual(lr.load_csv(path, encoding=encoding)[1][0], "Liège")

    def test_a_workbook_or_a_compressed_file_is_named_as_a_cause(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "table.csv")
        with zipfile.ZipFile(path, "w") as archive:  # A workbook is a zip archive, too.
            archive.writestr("table.csv", CLEAN)
        for content in path.read_bytes(), gzip.compress(CLEAN.encode(), mtime=0):
            path.write_bytes(content)
            for options, name in ({}, "UTF-8"), ({"encoding": "cp1252"}, "CP1252"):
                with self.refuses(f"not {name} text.*workbook.*compressed.*encoding="):
                    lr.load_csv(path, **options)

    def test_a_stray_nul_is_named(self):
        with self.refuses("NUL character"):
            load(CLEAN.replace("Lima", "Li\0ma"))

    def test_a_web_page_is_named_as_a_cause(self):
        for page in [
            "<html>\n<body>\n<p>Hello</p>\n</body>\n</html>\n",
            '<!DOCTYPE html>\n<html lang="en">\n<p>Sign in or sign up</p>\n</html>\n',
            '<html>\n<script>\n"a":1,"b":2\n</script>\n',
            "<html><head><title>Not found</title></head></html>",
            f"<html>\n<script>{'x' * 200_000}</script>\n",
        ]:
            with self.subTest(page[:50]), self.refuses("saved web page"):
                load(page)

    def test_the_cycle_collector_is_left_running(self):
        with self.refuses("no rows"):
            load("")
        self.assertTrue(gc.isenabled())

    def test_an_endless_file_is_refused(self):
        class Endless:
            def read(self, size):
                return "1,2,3,0\n" * (size // 8)

        with self.refuses("20 million cells"):
            lr.load_csv(Endless())
