"""Logistic regression in pure Python, written to be read. README.md gives the reading order."""

from .algorithms import logistic_probabilities, logistic_regression, zero_rule
from .datasets import load_breast_cancer, load_penguins, load_pima
from .evaluation import evaluate_algorithm
from .loading import features_and_labels, load_csv, str_column_to_float
from .metrics import (
    accuracy_metric,
    confusion_matrix,
    f1_score,
    log_loss,
    precision,
    recall,
    roc_auc,
    roc_curve,
)
from .models.comparing import as_algorithm, likelihood_ratio_test
from .models.likelihood import Likelihood
from .models.logistic import LogisticRegression
from .models.newton import newton
from .models.ordinal import OrdinalRegression
from .models.saving import load_model
from .normalization import dataset_minmax, normalize_dataset, normalize_row
from .plots.boundary import plot_boundary
from .plots.curves import plot_curves, plot_loss, plot_path, plot_roc, plot_sigmoid
from .prediction import predict, probability, sigmoid
from .sgd import coefficients_sgd, mean_loss, sgd_epochs
from .splitting import cross_validation_split, train_test_split
from .tables.problems import DataError, DataWarning
from .tables.table import Table

__all__ = [
    "DataError",
    "DataWarning",
    "Likelihood",
    "LogisticRegression",
    "OrdinalRegression",
    "Table",
    "accuracy_metric",
    "as_algorithm",
    "coefficients_sgd",
    "confusion_matrix",
    "cross_validation_split",
    "dataset_minmax",
    "evaluate_algorithm",
    "f1_score",
    "features_and_labels",
    "likelihood_ratio_test",
    "load_breast_cancer",
    "load_csv",
    "load_model",
    "load_penguins",
    "load_pima",
    "log_loss",
    "logistic_probabilities",
    "logistic_regression",
    "mean_loss",
    "newton",
    "normalize_dataset",
    "normalize_row",
    "plot_boundary",
    "plot_curves",
    "plot_loss",
    "plot_path",
    "plot_roc",
    "plot_sigmoid",
    "precision",
    "predict",
    "probability",
    "recall",
    "roc_auc",
    "roc_curve",
    "sgd_epochs",
    "sigmoid",
    "str_column_to_float",
    "train_test_split",
    "zero_rule",
]
