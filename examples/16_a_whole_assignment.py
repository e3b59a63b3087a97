# %% [markdown]
# # 16. A whole assignment
#
# Male and female penguins look alike. Here is the kind of task that a statistics course sets:
#
# *Model a penguin's sex from its species, body mass and bill depth. Choose the terms, interpret the
# effects with their uncertainty, check the fit, and say how well it would work on new birds.*
#
# We work it from start to finish. It draws on lessons 6, 8 and 9.

# %% tags=["hide-input"]
import sys
from math import exp
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %% [markdown]
# ## 1. Look at the data
#
# Count the rows, the gaps and the classes before you fit anything. Birds whose sex was not recorded
# cannot help, so we leave them out. Mass is in grams, and bill depth in millimetres.

# %%
penguins = lr.load_penguins(features=["body_mass_g", "bill_depth_mm", "sex"])
rows = [[species, mass, depth, sex] for mass, depth, sex, species in penguins if sex is not None]
birds = lr.Table(rows, ["species", "mass", "depth", "sex"])
X, y = lr.features_and_labels(birds)
n_gaps = sum(row.count(None) for row in birds)
print(f"{len(penguins)} birds, of which {len(birds)} have a recorded sex")
print(f"{y.count('female')} female, {y.count('male')} male, and {n_gaps} other gaps")

# %% tags=["hide-input"]
SPECIES = sorted({row[0] for row in birds})
everywhere = [(mass, depth) for _, mass, depth, _ in birds]


def draw_birds(species="all"):
    dots = {"female": [], "male": []}
    for name, mass, depth, sex in birds:
        if species in ("all", name):
            dots[sex].append((mass, depth))
    title = f"{len(dots['female'])} females and {len(dots['male'])} males"
    return lr.plot_curves({}, title, "mass (g)", "bill depth (mm)", points=dots, cover=everywhere)


lr.plot_sliders(draw_birds, species=["all", *SPECIES]).show("look")

# %% [markdown]
# Step through the species. Within each, the males are heavier and have deeper bills. Taken
# together, the heaviest birds have the shallowest bills, because they are Gentoos. So species will
# have to be in the model.
#
# ## 2. Start small
#
# Species is a **category**, not a number. Giving each category a 0-or-1 feature is called
# **one-hot** encoding, and those features are **dummy variables**. One of them would be redundant,
# so the library leaves out one species, the **reference**, and each coefficient compares a species
# with it. `reference=` makes that choice ours. See what the other features do to the effect of 100
# grams.

# %%
REFERENCE = "Adelie"


def fit(*terms):
    return lr.LogisticRegression(terms=terms, reference={"species": REFERENCE}).fit(X, y)


def per_100_g(model):
    return exp(100 * model.coef_[0][model.terms_.index("mass")])


alone, adjusted, simple = fit("mass"), fit("species", "mass"), fit("species", "mass", "depth")
print("Odds ratio for 100 g")
print(f"  alone                       {per_100_g(alone):.2f}")
print(f"  with species                {per_100_g(adjusted):.2f}")
print(f"  with species and bill depth {per_100_g(simple):.2f}")

# %% [markdown]
# Mass alone looks like a weak clue, because Gentoos are large: a female Gentoo outweighs most males
# of the other species. Within a species, 100 grams doubles the odds of being male. Species by
# itself says nothing about sex, since about half of each species is male. It helps by saying what
# counts as heavy.
#
# Bill depth moves the odds ratio the other way. Within a species, heavy birds have deep bills, and
# deep bills go with being male, so mass was getting some of the bill's credit. A feature that is
# tied both to another feature and to the label, and so distorts that one's effect when it is left
# out, is called a **confounder**.
#
# ## 3. Choose the terms
#
# Try two refinements. A square lets the log-odds bend. An **interaction**, written with a colon,
# lets one feature's slope depend on another: here, a slope of mass for each species. AIC and the
# likelihood-ratio test say whether each earns its place.

# %%
MAIN = ["species", "mass", "depth"]

main, square, interaction = fit(*MAIN), fit(*MAIN, "mass^2"), fit(*MAIN, "species:mass")
both = fit(*MAIN, "species:mass", "mass^2")

steps = [  # Each has a name, a model, and the smaller model that it is tested against.
    ("bill depth", simple, adjusted),
    ("square", square, main),
    ("interaction", interaction, main),
    ("then the square", both, interaction),
]
p_values = {}
print(f"{'Add':<16}  AIC before   AIC after   p-value")
for name, larger, smaller in steps:
    p_values[name] = lr.likelihood_ratio_test(smaller, larger).p_value
    before, after = smaller.summary().aic, larger.summary().aic
    print(f"{name:<16}{before:12.1f}{after:12.1f}{p_values[name]:10.3f}")

# %% [markdown]
# Bill depth helps a great deal. Over the square the two rules disagree: AIC favours it, by 1.4,
# but the test calls the evidence weak (p = 0.06). AIC is the more generous, and takes one more
# coefficient whenever p is below about 0.16. The interaction does better by both (p = 0.02), and
# once it is in, the square raises the AIC. So we keep the interaction, and leave out the square.
#
# Try only a few terms that you have a reason for, and report all that you tried. Among many, some
# will look significant by luck.
#
# ## 4. Read the model
#
# `term_tests` makes a likelihood-ratio test for each term, along with any terms that are built on
# it. That suits species, whose effect is spread over four lines of the summary.

# %%
model = interaction
print(model.summary(), lr.term_tests(model, X, y), sep="\n\n")

# %% [markdown]
# An interaction changes what the other lines mean. `mass` is now the slope for the reference
# species, Adelie, and each line with a colon is what to add to it for another species. Mass says
# less about a Chinstrap's sex than about an Adelie's. The line `species=Chinstrap` compares birds
# that weigh 0 grams, so its huge odds ratio means nothing by itself.
#
# The summary's confidence intervals assume that the loss is a perfect bowl. A **profile interval**
# follows the loss's real shape, so it is safer on small samples. It is the interval that `confint`
# prints in R.
#
# An **average marginal effect** puts an effect on the scale of probability. It is the rate at which
# a bird's probability changes with the feature, averaged over all the birds. For a species, it is
# the average change if a bird with the same measurements were of that species, and not an Adelie.
# That counts every term with the species in it, so its sign can differ from one coefficient's.

# %%
for row in lr.profile_intervals(model, X, y):
    if row["term"] == "depth":
        depth_interval = f"{exp(row['low']):.1f} to {exp(row['high']):.1f}"
        print(f"Odds ratio for 1 mm of bill depth: {depth_interval}\n")
effects = lr.marginal_effects(model, X)
print(effects)

# %% [markdown]
# ## 5. Check the fit
#
# A **residual** says how much a row's label surprises the model. The one drawn here is the root of
# twice the row's log loss, with a minus sign for a female, and beyond 2 or -2 is large.
# **Leverage** says how hard a row could pull the fit. It is high where the features are unusual and
# the model is unsure. **Cook's distance** combines the two, to say how far the fit would move
# without that row. A distance near 1 is cause for alarm.

# %%
checks = lr.residuals(model, X, y)
worst = sorted(range(len(birds)), key=lambda i: -checks[i]["cooks_distance"])[:3]
print("The largest Cook's distances:")
for i in worst:
    print(f"  {birds[i]}  {checks[i]['cooks_distance']:.2f}")

# %% tags=["hide-input"]
dots = {"female": [], "male": []}
for sex, check in zip(y, checks):
    dots[sex].append((check["leverage"], check["deviance"]))
chart = lr.plot_curves({}, "Which birds pull hardest?", "leverage", "residual", points=dots)
for i in worst:
    chart.mark((checks[i]["leverage"], checks[i]["deviance"]), f"{checks[i]['cooks_distance']:.2f}")
chart.note("The rings are the three largest Cook's distances.")
chart.show("residuals")

# %% [markdown]
# No bird has the fit in its power. If one had, the next step would be to check its record, not to
# delete it.
#
# A model is **calibrated** if its probabilities can be taken at their word: of the birds given 0.8,
# about 80% are male. To check, sort the rows by probability into ten groups, and compare each
# group's mean probability with its share of males. The **Hosmer-Lemeshow test** does that on the
# fitted rows, and a small p-value would say that they differ. The picture does it with
# cross-validated probabilities, and each of its dots is one group.

# %%
calibration = lr.hosmer_lemeshow(y, model.predict_proba(X))
print(calibration)

chances = lr.held_out_predictions(birds, lr.as_algorithm(model, probabilities=True), seed=1)

# %% tags=["hide-input"]
lr.plot_calibration(y, chances).show("calibration")

# %% [markdown]
# A dot above the diagonal is a group with more males than the model said, so its probabilities were
# too low. Below the diagonal they were too high. With only 33 birds in a group, luck alone moves a
# middle dot by about 0.1, so look for a run of dots on one side. An overfitted model, which is too
# sure, has its dots above the line on the left and below it on the right. Here neither the test nor
# the picture shows a fault.
#
# ## 6. How well does it predict?
#
# The **Brier score** is the mean of `(y - p)^2`. Always saying one half scores 0.25, and lower is
# better. These figures are slightly hopeful, because we chose the terms by looking at all the rows.

# %%
[at_half] = lr.threshold_table(y, chances, thresholds=[0.5])
auc, brier = lr.roc_auc(y, chances), lr.brier_score(y, chances)
print(f"Cross-validated: accuracy {at_half['accuracy']:.0%}, AUC {auc:.2f}, Brier {brier:.3f}")

new = [{"species": "Chinstrap", "mass": 3800, "depth": 18.8}]
[[_, p]], [(low, high)] = model.predict_proba(new), model.predict_interval(new)
print(f"A new {new[0]['species']} is male with probability {p:.2f}")
print(f"95% confidence interval: {low:.2f} to {high:.2f}")

# %% [markdown]
# That interval is our doubt about the probability, not about the bird.
#
# ## 7. Write it up
#
# *We fitted a logistic regression of sex on species, body mass and bill depth to 333 penguins,
# leaving out 11 whose sex was not recorded. We kept an interaction of species and mass
# (likelihood-ratio test, p = 0.02), and left out a square of mass, which added little to it
# (p = 0.23). For birds of the same species and mass, each millimetre of bill depth multiplied the
# odds of being male by 5.5 (95% profile interval 3.2 to 10.3). On average that is 12 percentage
# points of probability for each millimetre. We found no unduly influential row and no sign of poor
# calibration. Cross-validated accuracy was 89%, against 50% for always saying male. The birds came
# from three Antarctic islands, and the model may not hold elsewhere.*
#
# To start on an assignment of your own, give its file to [Your own table](your_data.py). That makes
# a first report, and you can add to it whatever you need from this lesson.
#
# **Try.** Set `REFERENCE` to `"Gentoo"`. Which changes: the coefficients, the AIC, or the new
# bird's probability?
#
# <details><summary>Answer</summary>
#
# Only the coefficients that involve species or mass, and the intercept. They now compare each
# species with Gentoo. It is the same model described from another starting point, so the AIC and
# every probability stay as they were.
#
# </details>
