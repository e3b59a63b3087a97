"""Logistic regression in pure Python, written to be read. README.md gives the reading order.

Each public name is imported when it is first used, so a program waits only for what it needs.
"""

from importlib import import_module

HOMES = {
    "datasets": ["load_breast_cancer", "load_penguins", "load_pima"],
    "errors": ["DataError", "DataWarning"],
    "guards.algorithms": ["logistic_probabilities", "logistic_regression", "zero_rule"],
    "guards.evaluation": ["evaluate_algorithm", "held_out_predictions"],
    "guards.loading": ["features_and_labels", "load_csv", "str_column_to_float"],
    "guards.metrics": [
        "accuracy_metric",
        "confusion_matrix",
        "f1_score",
        "log_loss",
        "precision",
        "recall",
        "roc_auc",
        "roc_curve",
    ],
    "guards.numeric": [
        "coefficients_sgd",
        "dataset_minmax",
        "mean_loss",
        "normalize_dataset",
        "normalize_row",
        "predict",
        "probability",
        "sgd_epochs",
    ],
    "guards.splitting": ["cross_validation_split", "train_test_split"],
    "inference.calibration": ["brier_score", "calibration_table", "hosmer_lemeshow"],
    "inference.effects": ["marginal_effects"],
    "inference.profile": ["profile_intervals"],
    "inference.residuals": ["residuals"],
    "inference.tests": ["likelihood_ratio_test", "term_tests"],
    "inference.thresholds": ["threshold_table"],
    "models.folds": ["as_algorithm"],
    "models.logistic": ["LogisticRegression"],
    "models.opening": ["load_model"],
    "models.ordinal": ["OrdinalRegression"],
    "models.submission": ["write_predictions"],
    "output.report": ["Report"],
    "plots.bars": ["plot_bars"],
    "plots.boundary": ["plot_boundary"],
    "plots.curves": [
        "plot_calibration",
        "plot_curves",
        "plot_loss",
        "plot_path",
        "plot_roc",
        "plot_sigmoid",
    ],
    "plots.fit": ["plot_fit"],
    "plots.learning": ["plot_learning"],
    "plots.surface": ["plot_surface"],
    "prediction": ["sigmoid"],
    "solver.likelihood": ["Likelihood"],
    "solver.newton": ["newton"],
    "tables.table": ["Table"],
}
__all__ = sorted(name for names in HOMES.values() for name in names)


def __getattr__(name: str) -> object:
    for module, names in HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f".{module}", __name__), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
