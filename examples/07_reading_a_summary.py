"""Which measurements matter for diabetes, and how sure are we?

std error   how far the coefficient would typically move, given another sample of people
z           the coefficient, counted in standard errors
p-value     how often a column with no real effect would get so large a z
deviance    twice the total log loss; lower is better. The null deviance uses no features
AIC         the deviance plus 2 for each coefficient, for comparing models of different sizes
"""

from course import show

import logreg_scratch as lr

DROPPED = ["skinfold", "insulin"]

X, y = lr.features_and_labels(lr.load_pima())
model = lr.LogisticRegression().fit(X, y)
summary = model.summary()
print(__doc__, summary, sep="\n")

j = summary.terms.index("bmi")
low, high = summary.odds_interval[j]
print(f"\nAll else equal, a unit of BMI multiplies the odds by {summary.odds_ratio[j]:.3f}")
print(f"(95% interval {low:.3f} to {high:.3f}). An interval that holds 1 may mean no effect.")

print("\nCoefficients in different units cannot be compared. Per standard deviation, they can:")
for term, b in summary.importance:
    print(f"  {term:<12}{b:6.2f}")

fewer = [[x for name, x in zip(X.columns, row) if name not in DROPPED] for row in X]
test = lr.likelihood_ratio_test(lr.LogisticRegression().fit(fewer, y), model)
print(f"\nDo {' and '.join(DROPPED)} add anything? {test}.")
print("That is the fall in deviance, and the number of columns dropped (df, degrees of freedom).")
print(f"Columns of noise would {'often' if test.p_value > 0.05 else 'seldom'} help as much.")

ridge = lr.LogisticRegression(l2=1).fit(X, y)
exact, shrunk = model.coef_[0][1], ridge.coef_[0][1]
print("\nThe table above is R's. scikit-learn adds a ridge penalty unless told not to. After")
print(f"StandardScaler that is l2=1 here, and glucose shrinks from {exact:.5f} to {shrunk:.5f}.")


def risk(glucose, bmi):
    return model.predict_proba([[3, glucose, 72, 23, 30, bmi, 0.37, 29]])[0][1]


curves = {f"BMI {bmi}": [(g, risk(g, bmi)) for g in range(60, 201, 4)] for bmi in (25, 35, 45)}
show(lr.plot_curves(curves, "A typical row, varied", "glucose (mg/dl)", "P(diabetes)"), "effects")
print("\nTry: put glucose in DROPPED. Then work out the odds ratio for 10 more units of glucose.")
