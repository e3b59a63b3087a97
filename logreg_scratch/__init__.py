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
from .normalization import dataset_minmax, normalize_dataset, normalize_row
from .prediction import predict, probability, sigmoid
from .sgd import coefficients_sgd, mean_loss, sgd_epochs
from .splitting import cross_validation_split, train_test_split
from .tables.problems import DataError, DataWarning
from .tables.table import Table
from .models.comparing import as_algorithm, likelihood_ratio_test
from .models.likelihood import Likelihood
from .models.logistic import LogisticRegression
from .models.newton import newton
from .models.ordinal import OrdinalRegression
from .models.saving import load_model
