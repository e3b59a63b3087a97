"""Build logistic regression yourself, in ten functions and an optional eleventh.

Logistic regression learns from examples to answer a yes-or-no question, such as "will this student
pass?". Each example is a *row*: a list of measurements, called *features*, and then the answer,
called the *label*, which is 1 for yes and 0 for no. The rows that share a label form a *class*.
A *dataset* is a list of rows:

    [[2.0, 8.0, 0],     2 hours of study, 8 hours of sleep: failed
     [6.5, 7.0, 1]]     6.5 hours of study, 7 hours of sleep: passed

Copy this file to mine.py. Work from the top, or start anywhere, such as at the sigmoid. In each
function, put your code in place of `raise NotImplementedError`. Then have it marked:

    python examples/exercises/check.py mine.py

Two rules hold for them all. Return the answer, as printing it is not enough. And leave the lists
that you are given as they were, as whoever gave them to you still needs them.

In the examples, a line that starts with >>> is Python, and the line below it is the result.
In a line that starts with def, the words after each : and after -> are *type hints*. They say what
kind of value goes in and comes out, and change nothing.
"""

from collections.abc import Callable

# Import what you need here. The modules csv, math and random are enough.

Row = list[float]
Dataset = list[Row]


def load_csv(path: str) -> Dataset:
    """1. Read the rows from the file at `path`.

    A CSV file (comma-separated values) is a table written as text: a line for each row, and commas
    between its cells. The first line is the *header*, which names the columns.

        study,sleep,passed
        2,8,0                   becomes     [[2.0, 8.0, 0.0],
        6.5,7,1                              [6.5, 7.0, 1.0]]

    This reads a file into a list of its lines:

        with open(path) as file:
            lines = file.readlines()

    Each line ends in an unseen *newline* character, which line.strip() takes off. Of a blank line
    it leaves "". Then "6.5,7,1".split(",") gives the cells, ["6.5", "7", "1"]. They are still text,
    and "6.5" is no use in a sum. float("6.5") is.

    Return a list of rows, each a list of floats. Skip the header and any blank lines. The last
    line may or may not end in a newline.

    Run from the project's folder, this reads the penguins that you will learn from. Each has its
    bill's length and depth, its flipper's length, its mass, and the label 1 if it is male:

    >>> load_csv("examples/exercises/tidy-penguins.csv")[0]
    [39.1, 18.7, 181.0, 3750.0, 1.0]
    """
    raise NotImplementedError


def dataset_minmax(dataset: Dataset) -> list[tuple[float, float]]:
    """2. Find the smallest and the largest value of each feature.

    One feature may run from 0 to 2, and the next from 0 to 800. Learning goes badly when they are
    so unlike, so the next function will put them on one scale. First it needs their ranges.

    Return a (low, high) pair for each feature: the smallest and the largest value in its column.
    Values can be negative, or huge. The last column is the label, which is not a feature and gets
    no pair.

    Here the first column holds 50, 20 and 30, and the second 30, 90 and 60:

    >>> dataset_minmax([[50, 30, 0], [20, 90, 1], [30, 60, 1]])
    [(20, 50), (30, 90)]
    """
    raise NotImplementedError


def normalize_row(row: Row, minmax: list[tuple[float, float]]) -> Row:
    """3. Put a row's features on a scale from 0 to 1.

    To *normalize*, or *scale*, a value is to ask how far along its feature's range it lies:

        scaled = (value - low) / (high - low)

    `minmax` holds each feature's (low, high), as dataset_minmax gives them.

    Return a new row: the scaled features, and then the label as it was. The label may be None,
    which means "not known".

    A new row may lie outside the range that was measured, and so scale to below 0 or above 1. Let
    it. If low equals high there is nothing to divide by. Such a feature never changed in the rows
    that were measured, and so tells us nothing: make it 0.0, whatever its value in this row.

    35 is halfway from 20 to 50, and 45 is a quarter of the way from 30 to 90:

    >>> normalize_row([35, 45, 1], [(20, 50), (30, 90)])
    [0.5, 0.25, 1]
    """
    raise NotImplementedError


def cross_validation_split(dataset: Dataset, n_folds: int) -> list[Dataset]:
    """4. Deal the rows into n_folds piles, called *folds*.

    An exam made of the homework questions would only test memory. In the same way, a fair test of
    learning needs rows that were held back from it. Later, each fold takes a turn as those rows.

    Return a list of n_folds folds, each a list of rows.

    - Every row goes into exactly one fold, even if the rows do not divide evenly. Two rows that
      happen to be equal are still two rows.
    - The folds are about the same size: none is empty, and the largest has at most n_folds - 1
      rows more than the smallest.
    - Files are often in some order, such as all the 0s first, and the folds must not follow it.
      So shuffle. random.shuffle(rows) changes the list it is given, so give it a copy. It returns
      None, so call it on a line of its own, with no `rows =` in front.

    Dealt like cards, seven rows make folds of 3, 2 and 2:

    >>> dataset = [[1, 0], [2, 0], [3, 0], [4, 1], [5, 1], [6, 1], [7, 1]]
    >>> sorted(len(fold) for fold in cross_validation_split(dataset, 3))
    [2, 2, 3]
    """
    raise NotImplementedError


def sigmoid(z: float) -> float:
    """5. Turn any number into a probability.

    We shall give each row a *score*, z: high if its label looks like 1, and low if it looks like
    0. A score can be any number, but a probability lies from 0 to 1. The *sigmoid* is an S-shaped
    curve that leads from one to the other:

        p = 1 / (1 + e^-z)

        z   -4     -2     0     2      4
        p   0.018  0.119  0.5   0.881  0.982

    e^-z means the number e, 2.718..., to the power -z. In Python, import math and write it as
    math.exp(-z). Return p, unrounded.

    It must work for every z. At z = -1000, e^-z is too large for a float, and math.exp raises
    OverflowError. So `if z < 0`, use e^z / (1 + e^z), which is the same curve. Or, if you know
    try and except, catch the error, as p is then as good as 0.

    For z = 2, e^-2 is 0.135, and 1 / 1.135 is 0.881:

    >>> sigmoid(0), round(sigmoid(2), 3), round(sigmoid(-1000), 3)
    (0.5, 0.881, 0.0)
    """
    raise NotImplementedError


def predict(row: Row, coefficients: list[float]) -> float:
    """6. Give the probability that a row's label is 1.

    The *coefficients* [b0, b1, b2, ...] are the numbers that will be learned. b1 says how much the
    first feature, x1, counts toward the score; b2 does so for x2; and so on. b0 is the *intercept*.
    It belongs to no feature, and is the score of a row whose features are all 0.

        z = b0 + b1*x1 + b2*x2 + ...
        p = sigmoid(z)

    Return p, unrounded, for any number of features. The row ends in its label, or in None. Leave
    that out of the score: it is the answer that we are trying to predict.

    Here z = -4 + 1.5 * 3 + 0.5 * 2 = 1.5, and sigmoid(1.5) is 0.818:

    >>> round(predict([3.0, 2.0, None], [-4.0, 1.5, 0.5]), 3)
    0.818
    """
    raise NotImplementedError


def coefficients_sgd(train: Dataset, l_rate: float, n_epoch: int) -> list[float]:
    """7. Learn the coefficients from the *training rows*, whose labels are known.

    There is a coefficient for each feature, and the intercept, which makes len(train[0]) in all.
    Start them all at 0. Take one row, predict it, and nudge the coefficients so that its prediction
    would be a little better. Then take the next row. With the row's label y:

        p = predict(row, coefficients)          once for the row, before any of its nudges
        error = y - p                           above 0 if p was too low
        b0 = b0 + l_rate * error
        b1 = b1 + l_rate * error * x1           and likewise b2, b3, ...

    The *learning rate*, l_rate, sets the size of the nudges. An *epoch* is one pass that takes
    each row once. Make n_epoch of them, one after another. Return [b0, b1, ...], unrounded.

    Why does it work? A row's *log loss*, -log(the probability given to its true label), measures
    how bad its prediction is, and the nudge is a step down that loss's slope, or *gradient*. Hence
    the name *stochastic gradient descent* (SGD). Stochastic means by chance: each step trusts the
    one row that happens to come next.

    The rows are scaled already. It is enough to take them in order, and keep the rate at l_rate.
    Optional: shuffle a copy of the rows for each epoch, or let the rate fall from l_rate, slowly
    enough that learning does not stall.

    With one row, x1 = 0.8 and y = 1. At first z = 0, so p = 0.5 and the error is 0.5. Then b0
    becomes 0.1 * 0.5, and b1 becomes 0.1 * 0.5 * 0.8:

    >>> [round(b, 3) for b in coefficients_sgd([[0.8, 1]], 0.1, 1)]
    [0.05, 0.04]
    """
    raise NotImplementedError


def accuracy_metric(actual: list[float], predicted: list[float]) -> float:
    """8. Say what percentage of the predicted labels are right.

    A *metric* is a number that says how good predictions are, and *accuracy* is the simplest.
    Compare the two lists place by place. A 0 predicted as 0 is as right as a 1 predicted as 1, and
    1.0 is the same label as 1.

    Return a number from 0 to 100, unrounded.

    Here all but the second are right, which is 3 out of 4:

    >>> accuracy_metric([0, 0, 1, 1], [0, 1, 1, 1])
    75.0
    """
    raise NotImplementedError


def logistic_regression(train: Dataset, test: Dataset, l_rate: float, n_epoch: int) -> list[int]:
    """9. Learn from the training rows, and predict a label for each *test row*.

    Test rows stand for the future: their labels are hidden, so each ends in None. Both sets of
    rows arrive unscaled. You have written all the parts:

    1. Find each feature's range, in the training rows alone.
    2. Scale the training rows and the test rows, both with those same ranges.
    3. Learn coefficients from the scaled training rows, using l_rate and n_epoch.
    4. Predict each scaled test row's probability.
    5. Call it 1 if the probability is 0.5 or more, and 0 if it is less.

    Return those labels, in the order of the test rows.

    If anything about the test rows reaches the learning, even their ranges, that is a *leak*.
    It spoils the test, as real future rows would not have been there to help.

    Those who studied for 1 or 2 hours failed, and for 4 or 5 passed. What about 1.5 and 4.5?

    >>> train = [[1, 0], [2, 0], [4, 1], [5, 1]]
    >>> logistic_regression(train, [[1.5, None], [4.5, None]], 0.3, 100)
    [0, 1]
    """
    raise NotImplementedError


def evaluate_algorithm(
    dataset: Dataset, algorithm: Callable[..., list[int]], n_folds: int, *args: float
) -> list[float]:
    """10. Measure an algorithm on rows that it has not seen, by *cross-validation*.

    An *algorithm* here is any function that, like logistic_regression, takes training rows and
    test rows and returns predicted labels. Split the dataset into n_folds folds. Then for each:

    1. train is one list of all the rows in the other folds.
    2. test is a copy of this fold's rows, with None in place of each label so that the algorithm
       cannot peek.
    3. predicted = algorithm(train, test, *args)
    4. Find the accuracy of `predicted` against this fold's true labels.

    Return the list of accuracies, one for each fold.

    `*args` gathers whatever arguments follow n_folds, and the star in step 3 spreads them out
    again. That is how l_rate and n_epoch reach logistic_regression. Do not scale the rows here:
    the ranges of the whole dataset would be a leak.

    This algorithm learns nothing, but its rule happens to fit every row:

    >>> def above(train, test, limit):
    ...     return [1 if row[0] > limit else 0 for row in test]
    >>> dataset = [[1, 0], [2, 0], [3, 0], [4, 1], [5, 1], [6, 1]]
    >>> evaluate_algorithm(dataset, above, 3, 3.5)
    [100.0, 100.0, 100.0]
    """
    raise NotImplementedError


def mean_loss(dataset: Dataset, coefficients: list[float]) -> float:
    """11. Optional: work out the number that SGD makes small.

    Accuracy asks only whether p is on the right side of 0.5. The log loss asks how much
    probability a row's true label was given:

        p = predict(row, coefficients)
        loss = -log(p)          if the label is 1
        loss = -log(1 - p)      if the label is 0

        given   0.99   0.9    0.5    0.01
        loss    0.010  0.105  0.693  4.605

    So being sure and right costs next to nothing, and being sure and wrong costs a great deal. log
    is the natural logarithm, math.log. You may take it that p is never exactly 0 or 1.

    Return the mean of the rows' losses, unrounded. The checker will then show it falling as your
    coefficients_sgd learns.

    Both rows here have z = 2, so p = 0.881. The first costs -log(0.881) = 0.127, and the second
    -log(0.119) = 2.127:

    >>> round(mean_loss([[2.0, 1], [2.0, 0]], [0.0, 1.0]), 3)
    1.127
    """
    raise NotImplementedError


if __name__ == "__main__":
    # Try things out here. These lines run with `python mine.py`, and the checker skips them.
    pass
