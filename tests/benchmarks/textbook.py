"""The baseline: SGD as tutorials write it, with indexed loops and nothing hoisted out of them."""

import random
from math import exp


def chance(row, b):
    z = b[0]
    for i in range(len(row) - 1):
        z += b[i + 1] * row[i]
    return 1.0 / (1.0 + exp(-z))


def squared_loss_sgd(rows, rate, epochs):
    b = [0.0] * len(rows[0])
    for _ in range(epochs):
        for row in rows:
            p = chance(row, b)
            miss = row[-1] - p
            b[0] = b[0] + rate * miss * p * (1.0 - p)
            for i in range(len(row) - 1):
                b[i + 1] = b[i + 1] + rate * miss * p * (1.0 - p) * row[i]
    return b


def log_loss_sgd(rows, rate, epochs):
    b = [0.0] * len(rows[0])
    for _ in range(epochs):
        for row in rows:
            miss = row[-1] - chance(row, b)
            b[0] = b[0] + rate * miss
            for i in range(len(row) - 1):
                b[i + 1] = b[i + 1] + rate * miss * row[i]
    return b


def pipeline(rows, seed=1):
    """The accuracy over five folds, with 100 epochs at a rate of 0.1 in each."""
    rows = [list(row) for row in rows]
    ranges = [(min(column), max(column)) for column in zip(*rows)]
    for row in rows:
        for i in range(len(row)):
            row[i] = (row[i] - ranges[i][0]) / (ranges[i][1] - ranges[i][0])
    random.Random(seed).shuffle(rows)
    right = 0
    for k in range(5):
        b = squared_loss_sgd([row for i, row in enumerate(rows) if i % 5 != k], 0.1, 100)
        right += sum(round(chance(row, b)) == row[-1] for row in rows[k::5])
    return 100 * right / len(rows)
