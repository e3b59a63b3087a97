"""Logistic regression on one page: an answer to each exercise of starter.py.

The library learns these same coefficients with shuffle=False, decay=False. Its defaults give other
numbers, as they shuffle the rows for each epoch and let the rate fall, so that the last rows of a
file do not have the last word. Given no rate, it also centres the columns and picks its own.
"""

import math
import random
from collections.abc import Callable
from pathlib import Path

Row = list[float]  # The features, and then the label: 0 or 1.
Dataset = list[Row]


def load_csv(path: str) -> Dataset:
    with open(path) as file:
        lines = file.readlines()[1:]  # All but the header.
    return [[float(cell) for cell in line.split(",")] for line in lines if line.strip()]


def dataset_minmax(dataset: Dataset) -> list[tuple[float, float]]:
    minmax = []
    for i in range(len(dataset[0]) - 1):
        column = [row[i] for row in dataset]
        minmax.append((min(column), max(column)))
    return minmax


def normalize_row(row: Row, minmax: list[tuple[float, float]]) -> Row:
    scaled = list(row)
    for i in range(len(row) - 1):
        low, high = minmax[i]
        scaled[i] = (row[i] - low) / (high - low) if high > low else 0.0
    return scaled


def cross_validation_split(dataset: Dataset, n_folds: int) -> list[Dataset]:
    rows = list(dataset)
    random.shuffle(rows)
    return [rows[k::n_folds] for k in range(n_folds)]  # From row k, every n_folds-th row.


def sigmoid(z: float) -> float:
    if z < 0:  # The same curve, written so that math.exp cannot overflow.
        return math.exp(z) / (1 + math.exp(z))
    return 1 / (1 + math.exp(-z))


def predict(row: Row, coefficients: list[float]) -> float:
    z = coefficients[0]
    for i in range(len(row) - 1):
        z += coefficients[i + 1] * row[i]
    return sigmoid(z)


def coefficients_sgd(train: Dataset, l_rate: float, n_epoch: int) -> list[float]:
    coefficients = [0.0] * len(train[0])
    for _ in range(n_epoch):
        for row in train:
            error = row[-1] - predict(row, coefficients)
            coefficients[0] += l_rate * error
            for i in range(len(row) - 1):
                coefficients[i + 1] += l_rate * error * row[i]
    return coefficients


def accuracy_metric(actual: list[float], predicted: list[int]) -> float:
    right = [i for i in range(len(actual)) if actual[i] == predicted[i]]
    return 100 * len(right) / len(actual)


def logistic_regression(train: Dataset, test: Dataset, l_rate: float, n_epoch: int) -> list[int]:
    minmax = dataset_minmax(train)
    coefficients = coefficients_sgd([normalize_row(row, minmax) for row in train], l_rate, n_epoch)
    return [1 if predict(normalize_row(row, minmax), coefficients) >= 0.5 else 0 for row in test]


def evaluate_algorithm(
    dataset: Dataset, algorithm: Callable[..., list[int]], n_folds: int, *args: float
) -> list[float]:
    folds = cross_validation_split(dataset, n_folds)
    scores = []
    for k in range(n_folds):
        train = []
        for fold in folds[:k] + folds[k + 1 :]:
            train.extend(fold)
        test = [[*row[:-1], None] for row in folds[k]]  # The features, with the label hidden.
        predicted = algorithm(train, test, *args)
        scores.append(accuracy_metric([row[-1] for row in folds[k]], predicted))
    return scores


def mean_loss(dataset: Dataset, coefficients: list[float]) -> float:
    total = 0.0
    for row in dataset:
        p = predict(row, coefficients)
        total -= math.log(p if row[-1] == 1 else 1 - p)
    return total / len(dataset)


if __name__ == "__main__":
    random.seed(1)
    penguins = load_csv(str(Path(__file__).with_name("tidy-penguins.csv")))
    scores = evaluate_algorithm(penguins, logistic_regression, 5, 0.1, 30)
    print(f"Mean accuracy: {sum(scores) / len(scores):.1f}%")
