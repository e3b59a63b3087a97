"""Predictions as a file to hand in."""

import csv
import io

import logreg_scratch as lr
from tests.helpers import BASE, Case, fit, load


def written(model, rows, **options):
    lr.write_predictions(model, rows, file := io.StringIO(), probabilities=False, **options)
    return list(csv.reader(io.StringIO(file.getvalue())))


class Submission(Case):
    def setUp(self):
        super().setUp()
        lines = [f"{i},Person {i},{x},{['-ve', '+ve'][y]}\n" for i, (x, y) in enumerate(BASE)]
        with self.notices("identifiers"):
            self.model = fit(load("Id,Name,x,result\n" + "".join(lines)))
        self.new = load("Id,Name,x,result\n601,Ann,0,+ve\n602,a;=1+1;b,3,-ve\n", label=False)

    def test_the_first_identifier_alone_unless_others_are_asked_for(self):
        expected = [["Id", "result"], ["601", "-ve"], ["602", "+ve"]]
        self.assertEqual(written(self.model, self.new, escape=False), expected)
        for identifiers, line in ([], ["-ve"]), (["name", "Id"], ["Ann", "601", "-ve"]):
            lines = written(self.model, self.new, identifiers=identifiers, escape=False)
            self.assertEqual(lines[1], line)

    def test_rows_that_can_be_read_only_once(self):
        self.assertEqual(written(fit(BASE), iter([[0], [3]])), [["column 2"], ["0"], ["1"]])

    def test_no_spreadsheet_finds_a_formula(self):
        self.new[0][1] = "\N{FULLWIDTH EQUALS SIGN}1+1"
        with self.notices("Escaped.*-ve.*escape=False"):
            _, *lines = written(self.model, self.new, identifiers=["Name"])
        self.assertEqual(lines, [[f"'{self.new[0][1]}", "'-ve"], ["a;'=1+1;b", "'+ve"]])

    def test_a_file_without_a_header_that_still_has_its_labels(self):
        for label, form in (-1, "{x},{y}\n"), (0, "{y},{x}\n"):
            text = "".join(form.format(x=x, y="ny"[y]) for x, y in BASE)
            model, new = fit(load(text, label=label)), load(text, label=False)
            self.assertEqual(written(model, new)[1::39], [["n"], ["y"]])
            with self.refuses("had 1 feature"):
                model.predict(load("7,8\n9,10\n", label=False))
