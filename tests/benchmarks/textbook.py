"""The baseline: SGD as tutorials write it, with indexed loops and nothing hoisted out of them."""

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
