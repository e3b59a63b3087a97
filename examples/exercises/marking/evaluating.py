"""The checks of exercises 8 to 10, which test what was learned. Most leaks are caught here."""

import copy
from collections import Counter
from typing import Any

from .trials import Answer, Trial, close, is_list, is_list_of, is_number, require_a_clean_return

Rows = list[list[Any]]


def check_accuracy_metric(answer: Answer) -> None:
    actual = [0, 1, 0, 1, 1, 0, 1, 0, 1, 1]
    predicted = [0, 0, 1, 1, 1, 0, 1, 0, 1, 1]  # Chosen so that no two mistakes give one result.
    answer.call(actual, predicted, expected=80.0).compare(
        {
            "fraction in place of a percentage": 0.8,
            "count in place of a percentage": 8,
            "only one label counted": 10.0,
            "wrong ones counted": 20.0,
            "equal values taken for one": 40.0,
            "only the 1s counted": 50.0,
        }
    )
    trial = answer.call([1, 0, 1], [1, 1, 1], expected=200 / 3)
    trial.fail_if(close(trial.got, 66) or close(trial.got, 67), "rounded too soon")
    trial.compare()
    answer.call([1.0, 0.0], [1, 0], expected=100.0).compare({"1.0 taken to differ from 1": 0})
    answer.call([1, 0], [0, 1], expected=0.0).compare()


def check_logistic_regression(answer: Answer) -> None:
    check_plain_rows(answer)
    check_scaling(answer)
    check_settings(answer)


def two_groups(low: float, high: float) -> Rows:
    """Training rows from low to high. Those near low have the label 0, and those near high 1."""
    near = (high - low) / 10
    return [[low, 0], [high, 1], [low + near, 0], [high - near, 1]] * 2


def unlabelled(*values: float) -> Rows:
    return [[value, None] for value in values]


def require_labels(trial: Trial) -> None:
    """Require a 0 or a 1 for each test row, and put them in one form for comparing."""
    trial.fail_if(not is_list(trial.got), "not a list")
    trial.fail_if(len(trial.got) != len(trial.expected), "not one label for each test row")
    trial.fail_if(any(label is None for label in trial.got), "leak: test labels used")
    trial.fail_if(is_list_of(trial.got, is_list), "not one label for each test row")
    if not all(label in (0, 1) for label in trial.got):
        trial.fail_if(is_list_of(trial.got, is_number), "probability in place of a label")
        trial.fail()
    trial.outcome.result = [int(label) for label in trial.got]


def predict_labels(answer: Answer, *args: object, expected: list[int]) -> Trial:
    trial = answer.call(*args, expected=expected)
    require_labels(trial)
    return trial


def check_plain_rows(answer: Answer) -> None:
    """These rows run from 0 to 1 already, so no mistake in scaling can matter yet."""
    train, labels = two_groups(0, 1), [1, 0, 0, 1, 1]
    test = unlabelled(1.0, 0.0, 0.1, 0.9, 1.0)
    trial = answer.attempt(train, test, 0.5, 100, expected=labels)
    if isinstance(trial.outcome.error, TypeError):
        labelled = [[row[0], label] for row, label in zip(test, labels)]
        works_with_labels = answer.attempt(train, labelled, 0.5, 100).outcome.error is None
        if works_with_labels:  # Finding a range compares the labels. Learning subtracts them.
            compared = str(trial.outcome.error).startswith(("'<'", "'>'"))
            trial.fail("leak: range of the test rows" if compared else "leak: test labels used")
    require_a_clean_return(trial)
    require_labels(trial)
    trial.compare({"labels swapped": [0, 1, 1, 0, 0], "probability cut down to 0": [0] * 5})


def check_scaling(answer: Answer) -> None:
    train, test = two_groups(0, 10), unlabelled(0, 1, 9, 10)
    predict_labels(answer, train, test, 0.5, 100, expected=[0, 0, 1, 1]).compare(
        {"test rows not scaled": [0, 1, 1, 1], "training rows not scaled": [0, 0, 0, 0]}
    )

    train, test = two_groups(5000, 5010), unlabelled(5000, 5001, 5009, 5010)
    trial = predict_labels(answer, train, test, 0.5, 100, expected=[0, 0, 1, 1])
    trial.compare(otherwise="rows not scaled")

    # Scaled by their own range, the lowest of these would look like a 0.
    train, test = two_groups(0, 10), unlabelled(9, 9.5, 10)
    trial = predict_labels(answer, train, test, 0.5, 100, expected=[1, 1, 1])
    trial.compare(otherwise="leak: test rows scaled by their own range")

    # If the last of these joins the range, the training rows are squeezed too close to tell apart.
    test = unlabelled(0, 1, 9, 10, 100_000)
    trial = predict_labels(answer, train, test, 0.5, 100, expected=[0, 0, 1, 1, 1])
    trial.compare(otherwise="leak: range taken from all the rows")

    # The first feature is large and useless, and the second is small and tells the label.
    train = [[size, x, label] for size in (100, 900) for x, label in ((0.002, 0), (0.001, 1))] * 2
    test = [[900, 0.001, None], [100, 0.002, None], [900, 0.002, None], [100, 0.001, None]]
    predict_labels(answer, train, test, 0.5, 100, expected=[1, 0, 0, 1]).compare()


def check_settings(answer: Answer) -> None:
    # SGD learns first that most labels are 0, and only later that x = 1 is the exception.
    train, test = ([[0, 0]] * 9 + [[1, 1]]) * 2, unlabelled(0, 1)
    for l_rate, n_epoch in (0.0001, 100), (0.1, 1):
        trial = predict_labels(answer, train, test, l_rate, n_epoch, expected=[0, 0])
        trial.details["note"] = "So little training can learn only that most labels are 0."
        trial.compare({"settings ignored": [0, 1]})

    # The score ends a hair above 0, so code that asks whether z >= 0 is right too.
    train = [[0, 0], [1, 1], [1, 1], [1, 1]] * 2
    trial = predict_labels(answer, train, unlabelled(1, 1), 1e-30, 5, expected=[1, 1])
    trial.details["note"] = "So small a rate leaves the probability at exactly 0.5."
    trial.compare(otherwise="tie at 0.5")


def check_evaluate_algorithm(answer: Answer) -> None:
    labels = [0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 1]
    dataset = [[10 * (k + 1), label] for k, label in enumerate(labels)]
    watch_folds(answer, dataset, 3, (0.3, 7), if_lost="training rows missing")
    watch_folds(answer, dataset, 2, (), if_lost="training rows missing")
    watch_folds(answer, dataset * 2, 4, (0.3,), if_lost="equal rows taken for one")


def watch_folds(
    answer: Answer, dataset: Rows, n_folds: int, args: tuple[float, ...], if_lost: str
) -> None:
    """Cross-validate an algorithm that notes down all that it is given."""
    calls = []

    def above_45(train: Rows, test: Rows, *given: object) -> list[int]:
        calls.append(copy.deepcopy((train, test, given)))
        if not is_list_of(test, is_row):
            return [0 for _ in test]
        return [int(row[0] > 45) for row in test]

    expected = f"{n_folds} accuracies, from {n_folds} fair tests of the algorithm"
    trial = answer.attempt(dataset, above_45, n_folds, *args, expected=expected)
    trial.details["note"] = "above_45 is an algorithm that predicts 1 if the feature is above 45."
    if "input after" in trial.details:
        trial.fail_if(has_none_label(trial.details["input after"]), "labels erased")
    if isinstance(trial.outcome.error, TypeError) and not calls and not args:
        trial.fail("args not passed on")
    if trial.outcome.error is not None or not calls:
        require_a_clean_return(trial, {"logistic_regression() missing": "algorithm ignored"})
        trial.fail("algorithm ignored")

    for train, test, given in calls:
        trial.details.update({"train": train, "test": test, "args": given})
        trial.fail_if(not close(given, args), "args not passed on")
        require_fair_test(trial, dataset, train, test, if_lost)
    for key in "train", "test", "args":
        del trial.details[key]
    require_a_clean_return(trial)

    tests = [test for _, test, _ in calls]
    trial.details["tested on"] = tests
    trial.fail_if(len(calls) == 1, "return inside the loop")
    trial.fail_if(len(calls) != n_folds, "wrong number of folds")
    tested = [row for test in tests for row in test]
    trial.fail_if(count_rows(tested) != count_rows(dataset), "rows not tested once each")

    right = {x: int(x > 45) == label for x, label in dataset}
    trial.expected = [100 * sum(right[x] for x, _ in test) / len(test) for test in tests]
    trial.fail_if(is_number(trial.got), "one score in place of a list")
    trial.fail_if(not is_list_of(trial.got, is_number), "not a list")
    if not close(sorted(trial.got), sorted(trial.expected)):
        trial.compare(
            {
                "scored against hidden labels": [0] * n_folds,
                "fraction in place of a percentage": [score / 100 for score in trial.expected],
            }
        )


def require_fair_test(trial: Trial, dataset: Rows, train: Rows, test: Rows, if_lost: str) -> None:
    """Judge what the algorithm was given for one fold."""
    trial.fail_if(not is_list_of(train, is_row), "folds not joined")
    trial.fail_if(not is_list_of(test, is_row) or not test)
    trial.fail_if(any(len(row) == 1 for row in test), "test label removed")
    trial.fail_if(any(list(row[2:]) == [None] for row in test), "leak: None after the label")
    trial.fail_if(any(len(row) != 2 for row in train + test))
    trial.fail_if(has_none_label(train), "labels erased")

    wanted, found = count_rows(dataset), count_rows(train + test)
    trial.fail_if(found.keys() - wanted.keys(), "leak: scaled before splitting")
    trial.fail_if(any(row[-1] is not None for row in test), "leak: test labels not hidden")
    trial.fail_if(count_rows(train) - wanted, "training rows pile up")
    trial.fail_if(found - wanted, "leak: trained on the test rows")
    trial.fail_if(wanted - found, if_lost)
    trial.fail_if(any(list(row) not in dataset for row in train))


def is_row(row: Any) -> bool:
    return isinstance(row, list | tuple) and len(row) > 0 and is_number(row[0])


def has_none_label(rows: Any) -> bool:
    return any(is_row(row) and row[-1] is None for row in rows)


def count_rows(rows: Rows) -> Counter[float]:
    """Count rows by their one feature, which still tells them apart when labels are hidden."""
    return Counter(row[0] for row in rows)
