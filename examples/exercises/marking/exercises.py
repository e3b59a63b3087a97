"""The exercises in order, each with its check. README.md shows how to add one of your own."""

from . import evaluating, learning, preparing

EXERCISES = {
    "load_csv": preparing.check_load_csv,
    "dataset_minmax": preparing.check_dataset_minmax,
    "normalize_row": preparing.check_normalize_row,
    "cross_validation_split": preparing.check_cross_validation_split,
    "sigmoid": learning.check_sigmoid,
    "predict": learning.check_predict,
    "coefficients_sgd": learning.check_coefficients_sgd,
    "accuracy_metric": evaluating.check_accuracy_metric,
    "logistic_regression": evaluating.check_logistic_regression,
    "evaluate_algorithm": evaluating.check_evaluate_algorithm,
    "mean_loss": learning.check_mean_loss,
}
OPTIONAL = ["mean_loss"]
REQUIRED = [name for name in EXERCISES if name not in OPTIONAL]
