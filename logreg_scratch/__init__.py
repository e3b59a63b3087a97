"""Logistic regression in pure Python, written to be read. README.md gives the reading order."""

from .datasets import load_breast_cancer, load_penguins, load_pima
from .errors import DataError, DataWarning
from .inference.effects import marginal_effects
from .inference.likelihood_ratios import likelihood_ratio_test, profile_intervals, term_tests
from .inference.probabilities import (
    brier_score,
    calibration_table,
    hosmer_lemeshow,
    threshold_table,
)
from .inference.residuals import residuals
from .inference.robust import robust_errors
from .inference.wald import wald_test
from .models.estimators import LogisticRegression, OrdinalRegression, as_algorithm, load_model
from .models.predictions import write_predictions
from .output.layout import Report
from .plots.contours import plot_surface
from .plots.curves import (
    plot_bars,
    plot_calibration,
    plot_curves,
    plot_loss,
    plot_path,
    plot_roc,
    plot_sigmoid,
)
from .plots.picture import plot_table
from .plots.rows import plot_boundary, plot_fit, plot_learning
from .plots.sliders import plot_sliders
from .prediction import sigmoid
from .public.algorithms import logistic_probabilities, logistic_regression, zero_rule
from .public.batches import batch_epochs, coefficients_batch, gradient
from .public.evaluation import evaluate_algorithm, held_out_predictions
from .public.learning import coefficients_sgd, mean_loss, sgd_epochs
from .public.metrics import (
    accuracy_metric,
    average_precision,
    confusion_matrix,
    f1_score,
    log_loss,
    precision,
    precision_recall_curve,
    recall,
    roc_auc,
    roc_curve,
)
from .public.preparing import (
    cross_validation_split,
    dataset_minmax,
    load_csv,
    normalize_dataset,
    normalize_row,
    predict,
    probability,
    str_column_to_float,
    train_test_split,
)
from .solver.likelihood import Likelihood
from .solver.newton import newton
from .tables.inputs import features_and_labels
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
    "average_precision",
    "batch_epochs",
    "brier_score",
    "calibration_table",
    "coefficients_batch",
    "coefficients_sgd",
    "confusion_matrix",
    "cross_validation_split",
    "dataset_minmax",
    "evaluate_algorithm",
    "f1_score",
    "features_and_labels",
    "gradient",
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
    "plot_sliders",
    "plot_surface",
    "plot_table",
    "precision",
    "precision_recall_curve",
    "predict",
    "probability",
    "profile_intervals",
    "recall",
    "residuals",
    "robust_errors",
    "roc_auc",
    "roc_curve",
    "sgd_epochs",
    "sigmoid",
    "str_column_to_float",
    "term_tests",
    "threshold_table",
    "train_test_split",
    "wald_test",
    "write_predictions",
    "zero_rule",
]
