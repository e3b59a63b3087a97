"""The ten exercises in order, and the run on real data that follows them."""

from collections.abc import Mapping

from . import evaluating, learning, preparing
from .trials import PROJECT, Answer, Failure, is_list_of, is_number

EXERCISES = {
    "load_csv": preparing.check_load_csv,
    "dataset_minmax": preparing.check_dataset_minmax,
    "normalize_row": preparing.check_normalize_row,
    "cross_validation_split": preparing.check_cross_validation_split,
    "sigmoid": learning.check_sigmoid,
    "predict": learning.check_predict,
    "coefficients_sgd": learning.check_coefficients_sgd,
    "accuracy_metric": evaluating.check_accuracy_metric,
    "logistic_regression": evaluating.check_logistic_regression,
    "evaluate_algorithm": evaluating.check_evaluate_algorithm,
}

PIMA = PROJECT / "data" / "pima-indians-diabetes.csv"


def find_answer(name: str, functions: Mapping[str, object], seconds: float) -> Answer:
    function = functions.get(name)
    if function is None:
        raise Failure(
            "not written yet", note=f"There is no function called {name}. Copy it from starter.py."
        )
    if not callable(function):
        raise Failure(note=f"{name} is not a function. Has a variable been given the same name?")
    return Answer(name, function, seconds)


def mark(name: str, functions: Mapping[str, object], seconds: float) -> None:
    """Raise a Failure unless the exercise of this name is right."""
    EXERCISES[name](find_answer(name, functions, seconds))


def cross_validate_pima(functions: Mapping[str, object], seconds: float) -> list[float]:
    """The five folds' accuracies on the Pima table, by the student's code alone."""
    if not PIMA.is_file():
        raise Failure(note=f"The last run needs {PIMA}, which is missing.")
    load_csv = find_answer("load_csv", functions, seconds)
    loaded = load_csv.call(str(PIMA), expected="768 rows of 9 numbers")
    loaded.fail_if(not is_list_of(loaded.got, lambda row: is_list_of(row, is_number)))
    loaded.fail_if([len(row) for row in loaded.got] != [9] * 768)

    evaluate = find_answer("evaluate_algorithm", functions, seconds)
    algorithm = functions["logistic_regression"]
    expected = "5 accuracies, with a mean of about 77"
    trials = []
    for l_rate, n_epoch in (0.1, 30), (1.0, 60):  # A rate that falls fast must start higher.
        trial = evaluate.call(loaded.got, algorithm, 5, l_rate, n_epoch, expected=expected)
        trial.fail_if(not is_list_of(trial.got, is_number) or len(trial.got) != 5)
        mean = sum(trial.got) / 5
        trial.fail_if(mean > 82, "too good to be true")
        if mean > 73.5:
            return list(trial.got)
        trials.append(trial)
    trials[0].fail("poor score on real data")
