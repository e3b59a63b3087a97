"""Single fits and predictions in a warm process, where compiled code is at its best."""

import warnings
from functools import partial

import logreg_scratch as lr

from .tools import many_levels, numeric_rows, race, rare_outcome, report, word_counts


def run(folder, table):
    import numpy as np
    import pandas as pd
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from statsmodels.miscmodels.ordinal_model import OrderedModel

    warnings.simplefilter("ignore")
    words = word_counts()
    for work, rows, penalty in [
        ("Pima", lr.load_pima(), "l2"),
        ("100,000 x 10", numeric_rows(100_000, 10), "l2"),
        ("500 x 500", numeric_rows(500, 500), "l2"),
        ("1,000 x 2,000 word counts", words, "l2"),
        ("1,000 x 2,000 word counts", words, "l1"),
        ("breast cancer", lr.load_breast_cancer(), "l1"),
        ("3,000 x 10, 8 classes", numeric_rows(3000, 10, 8), "l2"),
    ]:
        X, y = lr.features_and_labels(rows)
        lasso = {"l1_ratio": 1, "solver": "liblinear"} if penalty == "l1" else {}
        peer = make_pipeline(StandardScaler(), LogisticRegression(**lasso))
        model = lr.LogisticRegression(**{penalty: 1})
        ours, theirs = race(
            partial(model.fit, X, y), partial(peer.fit, np.array(X), np.array(y)), rounds=3
        )
        report(f"fit, {penalty}=1, {work}", ours, "scikit-learn", theirs)

    for work, rows in (
        ("50 x 998", numeric_rows(50, 998)),
        ("998 levels, 5,000 rows", many_levels()),
    ):
        X, y = lr.features_and_labels(rows)
        exact, ridge = race(*(partial(lr.LogisticRegression(l2).fit, X, y) for l2 in (0, 1)))
        report(f"fit, no penalty, {work}", exact, "our fit with l2=1", ridge)

    rows = rare_outcome()
    X = np.array(pd.get_dummies(pd.DataFrame(rows).iloc[:, :-1], drop_first=True), float)
    peer, y = make_pipeline(StandardScaler(), LogisticRegression()), [row[-1] for row in rows]
    ours, theirs = race(
        partial(lr.evaluate_algorithm, rows, lr.as_algorithm(lr.LogisticRegression()), seed=1),
        partial(cross_val_score, peer, X, y),
        rounds=1,
    )
    report("five folds, 48,000 rows, a rare outcome", ours, "scikit-learn", theirs)

    X, y = lr.features_and_labels(numeric_rows(3000, 10, 4))
    ours, theirs = race(
        lambda: lr.OrdinalRegression().fit(X, y),
        lambda: OrderedModel(np.array(y), np.array(X), distr="logit").fit(method="bfgs", disp=0),
        rounds=3,
    )
    report("ordinal fit, 3,000 x 10, 4 ranks", ours, "statsmodels", theirs)

    X, y = lr.features_and_labels(lr.load_pima())
    model, peer = lr.LogisticRegression().fit(X, y), LogisticRegression(max_iter=999).fit(X, y)
    for work, rows, calls in ("one row", X[:1], 500), ("76,800 rows", X * 100, 1):

        def repeat(predict, rows, calls=calls):
            for _ in range(calls):
                predict(rows)

        ours, theirs = race(
            partial(repeat, model.predict_proba, rows),
            partial(repeat, peer.predict_proba, np.array(rows)),
            rounds=9,
        )
        report(f"predict_proba, {work}", ours / calls, "scikit-learn", theirs / calls)
