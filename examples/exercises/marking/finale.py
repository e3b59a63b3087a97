"""The last run: the student's code alone, on real data."""

from .trials import Failure, Functions, Trial, find_answer, is_list_of, is_number
from .verdicts import FINALE, FOLDER, RIGHT, WRONG, Verdict, on_failure, paragraphs

PENGUINS = FOLDER / "tidy-penguins.csv"


def meet_real_data(functions: Functions, seconds: float, *, with_loss: bool) -> Verdict:
    parts = ["Now your code meets real data."]
    try:
        parts.append(describe_scores(*cross_validate(functions, seconds)))
        if with_loss:
            parts.append(describe_losses(falling_loss(functions, seconds)))
    except Failure as failure:
        return Verdict(FINALE, WRONG, advice=paragraphs(*parts, on_failure(FINALE, failure).advice))
    return Verdict(FINALE, RIGHT, advice=paragraphs(*parts))


def load_penguins(functions: Functions, seconds: float) -> list[list[float]]:
    if not PENGUINS.is_file():
        raise Failure(note=f"The last run needs {PENGUINS}, which is missing.")
    load_csv = find_answer("load_csv", functions, seconds)
    loaded = load_csv.call(str(PENGUINS), expected="333 rows of 5 numbers")
    loaded.fail_if(not is_list_of(loaded.got, lambda row: is_list_of(row, is_number)))
    loaded.fail_if([len(row) for row in loaded.got] != [5] * 333)
    return list(loaded.got)


def cross_validate(functions: Functions, seconds: float) -> tuple[list[float], list[float]]:
    """The five folds' accuracies, and the penguins' labels."""
    rows = load_penguins(functions, seconds)
    evaluate = find_answer("evaluate_algorithm", functions, seconds)
    algorithm = functions["logistic_regression"]
    expected = "5 accuracies, with a mean of about 88"
    trials = []
    for l_rate, n_epoch in (0.1, 30), (1.0, 60):  # A rate that falls fast must start higher.
        trial = evaluate.call(rows, algorithm, 5, l_rate, n_epoch, expected=expected)
        trial.fail_if(not is_list_of(trial.got, is_number) or len(trial.got) != 5)
        mean = sum(trial.got) / 5
        trial.fail_if(mean > 94, "too good to be true")
        if mean > 85:
            return list(trial.got), [row[-1] for row in rows]
        trials.append(trial)
    trials[0].fail("poor score on real data")


def falling_loss(functions: Functions, seconds: float) -> dict[int, float]:
    """The mean loss on all the penguins, after more and more epochs."""

    def call(name: str, *args: object, expected: str) -> Trial:
        return find_answer(name, functions, seconds).call(*args, expected=expected)

    rows = load_penguins(functions, seconds)
    minmax = call("dataset_minmax", rows, expected="4 pairs").got
    scaled = [call("normalize_row", row, minmax, expected="5 numbers").got for row in rows]
    losses = {}
    coefficients = [0.0] * len(rows[0])
    for n_epoch in 0, 1, 3, 10, 30, 100:
        if n_epoch > 0:
            coefficients = call("coefficients_sgd", scaled, 0.1, n_epoch, expected="5 numbers").got
        loss = call("mean_loss", scaled, coefficients, expected="a number")
        loss.fail_if(not is_number(loss.got))
        losses[n_epoch] = float(loss.got)
    return losses


def describe_scores(scores: list[float], labels: list[float]) -> str:
    baseline = 100 * labels.count(1) / len(labels)
    return (
        f"Which of {len(labels)} penguins are male? Your code cross-validated their measurements:\n"
        f"  Folds:          {'  '.join(f'{score:.1f}%' for score in scores)}\n"
        f"  Mean accuracy:  {sum(scores) / len(scores):.1f}%\n"
        f"Always answering male would score {baseline:.1f}%. You have built logistic regression."
    )


def describe_losses(losses: dict[int, float]) -> str:
    lines = ["Your mean_loss, as your coefficients_sgd learns from all the penguins:"]
    for n_epoch, loss in losses.items():
        lines.append(f"  Epoch {n_epoch:3}:  {loss:.3f}  {'#' * round(60 * min(loss, 1))}")
    return "\n".join(lines)
