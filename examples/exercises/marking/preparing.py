"""The checks of exercises 1 to 4, which prepare the rows.

Each check starts with a plain case, and adds one difficulty at a time, so that a failure has one
likely cause. It also covers all that later exercises rely on, so that they never get the blame.
"""

import tempfile
from collections import Counter
from itertools import pairwise
from pathlib import Path

from .trials import Answer, Trial, close, is_list, is_list_of, is_number, require_a_clean_return


def check_load_csv(answer: Answer) -> None:
    rows = [[2.0, 8.0, 0.0], [6.5, 7.0, 1.0], [10.0, -0.25, 1.0]]
    text = "study,sleep,passed\n2,8,0\n6.5,7,1\n10,-0.25,1\n"
    errors = {
        "'study'": "header read as a row",
        "for int()": "decimals lost",
        "FileNotFoundError": "path ignored",
    }
    trial = read_text(answer, text, rows, errors)
    trial.fail_if(not is_list_of(trial.got, is_list), "not a list of rows")
    cells = [cell for row in trial.got for cell in row]
    trial.fail_if(any(close(cell, "study") for cell in cells), "header read as a row")
    trial.fail_if(any(isinstance(cell, str) for cell in cells), "numbers left as text")
    trial.fail_if([] in trial.got, "blank line read as a row")
    trial.fail_if(len(trial.got) > 100, "path ignored")
    trial.compare(
        {
            "first row lost": rows[1:],
            "return inside the loop": rows[:1],
            "label dropped": [row[:-1] for row in rows],
            "decimals lost": [[2, 8, 0], [6, 7, 1], [10, 0, 1]],
        }
    )

    rows = [[3.0, 0.0], [4.5, 1.0]]
    mistake = "last character cut off"
    read_text(answer, "study,passed\n3,0\n4.5,1", rows, {"ValueError": mistake}).compare()
    mistake = "blank line read as a row"
    errors = {"ValueError": mistake, "IndexError": mistake}
    read_text(answer, "study,passed\n3,0\n\n4.5,1\n\n", rows, errors).compare(otherwise=mistake)


def read_text(answer: Answer, text: str, rows: object, errors: dict[str, str]) -> Trial:
    """Have the student's load_csv read a file that holds this text."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "study.csv")
        path.write_text(text, encoding="utf-8")
        trial = answer.attempt(str(path), expected=rows)
    trial.details["the file"] = text
    require_a_clean_return(trial, errors)
    return trial


def check_dataset_minmax(answer: Answer) -> None:
    dataset = [[30, 60, 0], [20, 90, 1], [50, 30, 1], [40, 70, 0]]
    answer.call(dataset, expected=[(20, 50), (30, 90)]).compare(
        {
            "label counted as a feature": [(20, 50), (30, 90), (0, 1)],
            "min and max swapped": [(50, 20), (90, 30)],
            "rows in place of columns": [(30, 60), (20, 90), (30, 50), (40, 70)],
            "range starts from a guess": [(0, 50), (0, 90)],
            "return inside the loop": [(20, 50)],
        }
    )
    trial = answer.call([[1, 1, 1], [3, 5, 0], [2, 4, 0]], expected=[(1, 3), (1, 5)])
    trial.compare(otherwise="equal values taken for one")
    awkward = [[-1.5, 7, 2e6, 0], [-4.0, 7, 3e6, 1], [-9.0, 7, 4e6, 1]]
    trial = answer.call(awkward, expected=[(-9.0, -1.5), (7, 7), (2e6, 4e6)])
    trial.compare(otherwise="range starts from a guess")


def check_normalize_row(answer: Answer) -> None:
    minmax = [(20, 50), (30, 90)]
    errors = {"IndexError": "label scaled"}
    trial = answer.call([35, 45, 1], minmax, expected=[0.5, 0.25, 1], errors=errors)
    for first in 35 - 20 / 30, 15 / 50 - 20, 35 - 20 / 50 - 20:  # Without one pair, or both.
        trial.fail_if(is_list(trial.got) and close(trial.got[:1], [first]), "brackets missing")
    trial.compare(
        {
            "label dropped": [0.5, 0.25],
            "divided by the max": [15 / 50, 15 / 90, 1],
            "min not subtracted": [35 / 30, 45 / 60, 1],
        }
    )
    trial.fail_if(not is_list(trial.got), "not a list")

    errors = {"NoneType": "label scaled"}
    trial = answer.call([30, 90, None], minmax, expected=[1 / 3, 1.0, None], errors=errors)
    trial.compare()

    trial = answer.call([-6, 14, 3, 0], [(-4, 4), (2, 10), (1, 5)], expected=[-0.25, 1.5, 0.5, 0])
    trial.compare({"values clipped": [0.0, 1.0, 0.5, 0]})

    trial = answer.call([1, 1, 1], [(0, 2), (-1, 7)], expected=[0.5, 0.25, 1])
    trial.compare(otherwise="equal values taken for one")

    errors = {"ZeroDivisionError": "constant feature"}
    trial = answer.call([9, 45, 0], [(7, 7), (30, 90)], expected=[0.0, 0.25, 0], errors=errors)
    trial.fail_if(not is_list(trial.got) or not close(trial.got[1:], [0.25, 0]), "constant feature")
    # Any one value on the scale serves as well as 0.
    trial.fail_if(not is_number(trial.got[0]) or not 0 <= trial.got[0] <= 1, "constant feature")


def check_cross_validation_split(answer: Answer) -> None:
    require_fair_folds(answer, numbered_rows(3, 3), 3, if_lost="rows lost in the folds")
    require_fair_folds(answer, numbered_rows(3, 4), 3, if_lost="rows lost in the folds")
    require_fair_folds(answer, numbered_rows(5, 7), 5, if_lost="rows lost in the folds")
    require_fair_folds(answer, numbered_rows(8, 11), 4, if_lost="rows lost in the folds")
    require_fair_folds(answer, numbered_rows(3, 3) * 2, 3, if_lost="equal rows taken for one")

    # Comparing two calls would not do, as a shuffle with a fixed seed is right too.
    trial = require_fair_folds(answer, numbered_rows(20, 20), 2, if_lost="rows lost in the folds")
    trial.expected = "2 folds, each of rows picked at random"
    trial.fail_if(follows_a_pattern(trial.got[0]), "rows not shuffled")


def follows_a_pattern(fold: list[list[int]]) -> bool:
    """Are each class's rows evenly spaced in the file? By chance, under once in 10^7 times."""
    classes = [sorted(x for x, y in fold if y == label) for label in (0, 1)]
    return all(len({b - a for a, b in pairwise(places)}) <= 1 for places in classes)


def numbered_rows(n_zeros: int, n_ones: int) -> list[list[int]]:
    """Rows whose one feature counts up from 1, with the label 0 first."""
    return [[x, int(x > n_zeros)] for x in range(1, n_zeros + n_ones + 1)]


def require_fair_folds(
    answer: Answer, dataset: list[list[int]], n_folds: int, if_lost: str
) -> Trial:
    expected = f"{n_folds} folds of about one size, which hold each of the {len(dataset)} rows once"
    trial = answer.call(dataset, n_folds, expected=expected, errors={"empty": "rows ran out"})
    folds = trial.got
    trial.fail_if(not is_list_of(folds, is_list), "not a list of folds")
    rows = [row for fold in folds for row in fold]
    trial.fail_if(not all(is_list_of(row, is_number) for row in rows), "not a list of folds")

    sizes = [len(fold) for fold in folds]
    trial.details["fold sizes"] = sizes
    trial.fail_if(len(folds) != n_folds, "wrong number of folds")
    trial.fail_if(folds[0] is folds[1], "one list shared by the folds")

    wanted, found = Counter(map(tuple, dataset)), Counter(map(tuple, rows))
    trial.fail_if(found.keys() - wanted.keys())
    if found - wanted:
        trial.details["repeated"] = [list(row) for row in found - wanted]
        trial.fail("leak: a row dealt twice")
    if wanted - found:
        trial.details["missing"] = [list(row) for row in wanted - found]
        trial.fail(if_lost)
    trial.fail_if(min(sizes) == 0 or max(sizes) - min(sizes) >= n_folds, "uneven folds")
    return trial
