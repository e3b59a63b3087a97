"""The checks of exercises 5 to 7 and 11, which predict, learn and measure the loss."""

from math import log, tanh

from .trials import Answer, Trial, close, is_list_of, is_number, require_a_clean_return, rounded

# Each of these rows has a feature to itself, so its step can be read back from that feature's
# coefficient, whatever the order of the rows and however the rate falls. No row has the middle one.
TWO_ROWS = [[0.8, 0.0, 0.0, 1], [0.0, 0.0, 0.5, 0]]


def curve(z: float) -> float:
    """The sigmoid by way of tanh, which is the same S, shifted and stretched."""
    return (1 + tanh(z / 2)) / 2


def check_sigmoid(answer: Answer) -> None:
    for z in 2.0, 0, -2.0, 0.3, -7.5, 12.0:
        p = curve(z)
        trial = answer.call(z, expected=p)
        trial.compare(
            {
                "sigmoid mirrored": 1 - p,
                "brackets missing": 1 / p,
                "label in place of a probability": int(z > 0),
            },
            otherwise="e cut short" if z == 2 and close(trial.got, p, within=0.002) else "",
        )
    for z in -1000.0, 1000.0, -800.0, 800.0, -1e9, 1e9:
        trial = answer.call(z, expected=curve(z), errors={"OverflowError": "overflow"})
        trial.compare(otherwise="overflow")
        trial.fail_if(not 0 <= trial.got <= 1)


def check_predict(answer: Answer) -> None:
    b = [-1.0, 0.5, 0.25]
    trial = answer.call([3.0, 2.8, 0], b, expected=curve(1.2), errors={"IndexError": "out of step"})
    trial.compare(
        {
            "score in place of a probability": 1.2,
            "label in place of a probability": 1,
            "intercept left out": curve(2.2),
            "intercept added for each feature": curve(0.2),
            "intercept last": curve(-3.0 + 1.4 + 0.25),
            "out of step": curve(-1.0 - 3.0 + 1.4),
            "sigmoid mirrored": curve(-1.2),
            "return inside the loop": curve(0.5),
            "sum overwritten": curve(0.7),
        }
    )
    mistake = "leak: label used as a feature"
    for label in 1, None:
        trial = answer.attempt([3.0, 2.8, label], b, expected=curve(1.2))
        require_a_clean_return(trial, {"NoneType": mistake})
        trial.compare(otherwise=mistake)

    trial = answer.call([1.0, 1.0, 1], b, expected=curve(-0.25))
    trial.compare(otherwise="equal values taken for one")

    mistake = "number of features fixed"
    errors = {"IndexError": mistake, "ValueError": mistake}
    row, b = [1.0, -2.0, 0.5, 4.0, 0], [0.5, 1.0, 0.75, -3.0, 0.25]
    answer.call(row, b, expected=curve(-0.5), errors=errors).compare({mistake: curve(0.0)})
    answer.call([3.0, 0], [-4.0, 1.5], expected=curve(0.5), errors=errors).compare()
    for x in -5000.0, 5000.0:
        errors = {"OverflowError": "sigmoid not called"}
        answer.call([x, 0], [0.0, 1.0], expected=curve(x), errors=errors).compare()


def check_coefficients_sgd(answer: Answer) -> None:
    check_one_epoch(answer, 0.6)
    check_one_epoch(answer, 0.2)
    check_equal_features(answer)
    check_more_epochs(answer)
    check_rows_take_turns(answer)
    check_best_fit(answer)


def read_coefficients(trial: Trial, count: int) -> list[float]:
    trial.fail_if(not is_list_of(trial.got, is_number), "not a list")
    trial.fail_if(len(trial.got) != count, "wrong number of coefficients")
    return list(trial.got)


def read_steps(trial: Trial) -> tuple[float, float]:
    """How far the row labelled 1 pushed up, and how far the row labelled 0 pushed down."""
    _, b1, _, b3 = read_coefficients(trial, 4)
    return b1 / 0.8, -b3 / 0.5


def check_one_epoch(answer: Answer, rate: float) -> None:
    first = rate * 0.5  # Whichever row is first meets p = 0.5.
    second = rate * curve(first)  # The other meets an intercept that has moved the wrong way.
    in_order = [first - second, 0.8 * first, 0.0, -0.5 * second]
    trial = answer.attempt(TWO_ROWS, rate, 1, expected=in_order)
    trial.details["note"] = "Another order of rows, or a falling rate, is right too."
    require_a_clean_return(trial, {"IndexError": "past the end of a list"})

    up, down = read_steps(trial)
    b0, _, b2, _ = trial.got
    sizes_fit = are_two_steps(up, down, rate) or are_two_steps(down, up, rate)
    if not sizes_fit or not close(b0, up - down, 1e-5) or b0 == 0 or b2 != 0:
        trial.fail(name_wrong_steps(answer, trial, rate))


def name_wrong_steps(answer: Answer, trial: Trial, rate: float) -> str | None:
    """Each mistake leaves its own mark on the coefficients after one epoch."""
    up, down = read_steps(trial)
    b0, b1, b2, b3 = trial.got
    first = rate * 0.5

    if not any(trial.got):
        return "nothing learned"
    if has_few_digits(trial) and has_few_digits(answer.attempt(TWO_ROWS, 1 / 7, 1)):
        return "rounded too soon"  # At a rate of 1 / 7, no other mistake gives round numbers.
    if close([b1, b2, b3], [b0] * 3):
        return "feature left out of the step"
    if b2 != 0:
        return "out of step" if b1 == 0 or b3 == 0 else "start is not zero"
    if up < 0 and down < 0:
        return "flipped sign"
    if close(up, rate) or close(down, rate):
        return "error taken from a label or a score"
    if up == 0 or down == 0:
        return "a row or a feature skipped"
    if b0 == 0:  # Either it never moves, or two steps cancelled. A third row tells which.
        lopsided = answer.call([*TWO_ROWS, TWO_ROWS[0]], rate, 1, expected="4 coefficients")
        read_steps(lopsided)
        return "intercept never learned" if lopsided.got[0] == 0 else "one step for all the rows"
    if close(up, first / 4) or close(down, first / 4):
        return "squared loss"
    if close(b0, 3 * (up - down), 1e-5):  # The rows have three features.
        return "intercept added for each feature"
    if not close(b0, up - down, 1e-5):
        return "steps disagree"

    if close(total_push(answer, 1e-9), up + down):  # It should have been next to nothing.
        repeatable = close(total_push(answer, rate), up + down)
        return "settings ignored" if repeatable else "coefficients kept between calls"
    if close(up, first / 2) or close(down, first / 2):
        return "step divided"
    if 1.8 < min(up, down) / first < 2.2:
        return "steps twice too large"
    return "settings ignored" if min(up, down) > 3 * first else None


def has_few_digits(trial: Trial) -> bool:
    return close(trial.got, rounded(trial.got, 5), within=0)


def total_push(answer: Answer, rate: float) -> float:
    return sum(read_steps(answer.call(TWO_ROWS, rate, 1, expected="4 coefficients")))


def are_two_steps(first: float, second: float, l_rate: float) -> bool:
    """Could SGD take these two steps, at a rate that starts at about l_rate and does not rise?"""
    if not 0.9 * l_rate <= first / 0.5 <= l_rate + 1e-5:
        return False
    return 0 < second / curve(first) <= l_rate + 1e-5


def check_equal_features(answer: Answer) -> None:
    expected = "3 coefficients, of which the last two are equal, as their features are"
    errors = {"IndexError": "number of features fixed"}
    trial = answer.call([[1.0, 1.0, 1], [0.5, 0.5, 0]], 0.2, 1, expected=expected, errors=errors)
    _, b1, b2 = read_coefficients(trial, 3)
    trial.fail_if(not close(b1, b2), "equal values taken for one")


def check_more_epochs(answer: Answer) -> None:
    """A line parts the two rows, so every further epoch must push them further apart."""
    before = answer.call(TWO_ROWS, 0.2, 1, expected="4 coefficients")
    for fewer, n_epoch in (1, 4), (4, 16):
        expected = "the second and last coefficients further from 0 than after fewer epochs"
        trial = answer.call(TWO_ROWS, 0.2, n_epoch, expected=expected)
        trial.details[f"n_epoch = {fewer}"] = before.got
        trial.fail_if(sum(read_steps(trial)) < sum(read_steps(before)) + 1e-4, "epochs lost")
        before = trial


def check_rows_take_turns(answer: Answer) -> None:
    """Two rows that disagree hold each other in balance, unless one has all its epochs first."""
    expected = "about [0, 0], which gives p = 0.5, as the same feature comes with both labels"
    trial = answer.call([[1.0, 0], [1.0, 1]], 0.2, 200, expected=expected)
    b0, b1 = read_coefficients(trial, 2)
    trial.fail_if(not close(curve(b0 + b1), 0.5, within=0.08), "loops swapped")


def check_best_fit(answer: Answer) -> None:
    """The label is 1 in a fifth of the rows with x = 0, and in four fifths of those with x = 1."""
    ten = [[0, 0], [1, 1], [0, 0], [1, 1], [0, 1], [1, 0], [0, 0], [1, 1], [0, 0], [1, 1]]
    expected = "about [-1.39, 2.77], which gives p = 0.2 at x = 0 and p = 0.8 at x = 1"
    trials = []
    for l_rate, n_epoch in (0.05, 30), (0.5, 60):  # A rate that falls fast must start higher.
        trial = answer.call(ten * 20, l_rate, n_epoch, expected=expected)
        b0, b1 = read_coefficients(trial, 2)
        if close([curve(b0), curve(b0 + b1)], [0.2, 0.8], within=0.08):
            return
        trials.append(trial)
    trials[0].fail("best fit not reached")


def check_mean_loss(answer: Answer) -> None:
    """One row with each label comes first, as those are quick to work out by hand."""
    b = [-1.0, 0.5]
    loss_of_1, loss_of_0 = -log(curve(0.5)), -log(1 - curve(1.5))
    answer.call([[3.0, 1]], b, expected=loss_of_1).compare()
    answer.call([[5.0, 0]], b, expected=loss_of_0).compare()

    dataset = [[3.0, 1], [5.0, 0], [5.0, 0]]
    trial = answer.call(dataset, b, expected=(loss_of_1 + 2 * loss_of_0) / 3)
    trial.compare({"return inside the loop": loss_of_1 / 3})

    dataset, b = [[1.0, -2.0, 4.0, 1.0], [2.0, 2.0, 0.0, 0.0]], [0.5, 1.0, 0.75, -0.25]
    answer.call(dataset, b, expected=-(log(curve(-1.0)) + log(1 - curve(4.0))) / 2).compare()
