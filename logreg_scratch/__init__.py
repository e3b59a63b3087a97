"""Logistic regression in pure Python, written to be read. README.md gives the reading order."""

from .datasets import load_breast_cancer, load_penguins, load_pima
from .errors import DataError, DataWarning
from .guards.algorithms import logistic_probabilities, logistic_regression, zero_rule
from .guards.evaluation import evaluate_algorithm, held_out_predictions
from .guards.loading import features_and_labels, load_csv, str_column_to_float
from .guards.metrics import (
    accuracy_metric,
    confusion_matrix,
    f1_score,
    log_loss,
    precision,
    recall,
    roc_auc,
    roc_curve,
)
from .guards.numeric import (
    coefficients_sgd,
    dataset_minmax,
    mean_loss,
    normalize_dataset,
    normalize_row,
    predict,
    probability,
    sgd_epochs,
)
from .guards.splitting import cross_validation_split, train_test_split
from .inference.calibration import brier_score, calibration_table, hosmer_lemeshow
from .inference.effects import marginal_effects
from .inference.profile import profile_intervals
from .inference.residuals import residuals
from .inference.tests import likelihood_ratio_test, term_tests
from .inference.thresholds import threshold_table
from .models.folds import as_algorithm
from .models.logistic import LogisticRegression
from .models.opening import load_model
from .models.ordinal import OrdinalRegression
from .models.submission import write_predictions
from .output.report import Report
from .plots.bars import plot_bars
from .plots.boundary import plot_boundary
from .plots.curves import (
    plot_calibration,
    plot_curves,
    plot_loss,
    plot_path,
    plot_roc,
    plot_sigmoid,
)
from .plots.fit import plot_fit
from .plots.learning import plot_learning
from .plots.surface import plot_surface
from .prediction import sigmoid
from .solver.likelihood import Likelihood
from .solver.newton import newton
from .tables.table import Table

__all__ = [
    "DataError",
    "DataWarning",
    "Likelihood",
    "LogisticRegression",
    "OrdinalRegression",
    "Report",
    "Table",
    "accuracy_metric",
    "as_algorithm",
    "brier_score",
    "calibration_table",
    "coefficients_sgd",
    "confusion_matrix",
    "cross_validation_split",
    "dataset_minmax",
    "evaluate_algorithm",
    "f1_score",
    "features_and_labels",
    "held_out_predictions",
    "hosmer_lemeshow",
    "likelihood_ratio_test",
    "load_breast_cancer",
    "load_csv",
    "load_model",
    "load_penguins",
    "load_pima",
    "log_loss",
    "logistic_probabilities",
    "logistic_regression",
    "marginal_effects",
    "mean_loss",
    "newton",
    "normalize_dataset",
    "normalize_row",
    "plot_bars",
    "plot_boundary",
    "plot_calibration",
    "plot_curves",
    "plot_fit",
    "plot_learning",
    "plot_loss",
    "plot_path",
    "plot_roc",
    "plot_sigmoid",
    "plot_surface",
    "precision",
    "predict",
    "probability",
    "profile_intervals",
    "recall",
    "residuals",
    "roc_auc",
    "roc_curve",
    "sgd_epochs",
    "sigmoid",
    "str_column_to_float",
    "term_tests",
    "threshold_table",
    "train_test_split",
    "write_predictions",
    "zero_rule",
]
