# %% [markdown]
# # 3. What makes training go well or badly?
#
# Here are real measurements of 333 penguins. Can we tell males (1) from females (0) by the depth of
# the bill and the mass of the body? You could draw a fair dividing line by eye. We will have the
# computer find one.

# %% tags=["hide-input"]
import random
import sys
from math import ceil
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

penguins = lr.load_penguins(features=["bill_depth_mm", "body_mass_g", "sex"])
raw = []
dots = {"female": [], "male": []}
for depth, mass, sex, _species in penguins:
    if sex is not None:  # For a few birds it was not recorded.
        raw.append([depth, mass, 1 if sex == "male" else 0])
        dots[sex].append((depth, mass))
chart = lr.plot_curves({}, "Male or female?", "bill depth (mm)", "body mass (g)", points=dots)
chart.show("males_and_females")

# %% [markdown]
# The birds are in the list `raw`. First we shift and shrink each feature, so that its smallest
# value becomes 0 and its largest 1. That is **min-max scaling**, and we shall see below why it is
# needed.

# %%
minmax = lr.dataset_minmax(raw)  # Each feature's smallest and largest value.
scaled = [lr.normalize_row(row, minmax) for row in raw]  # A short way to write a loop that appends.
print("As measured:", raw[0])
print("Scaled:     ", [round(x, 2) for x in scaled[0]])

# %% [markdown]
# ## The loop
#
# Lesson 2 took one step. **Training** takes a step for every row, and then starts over. One pass
# through all the rows is an **epoch**. This is the whole of it:

# %%
DECAY = False


def train(rows, rate, n_epoch, start=(0, 0, 0)):
    """The coefficients after each epoch."""
    b0, b1, b2 = start
    order = rows.copy()
    rng = random.Random(0)  # Random, but the same on every run.
    history = []
    for epoch in range(n_epoch):
        rng.shuffle(order)
        step = rate
        if DECAY:
            step = rate * (1 - epoch / n_epoch) ** 2
        for x1, x2, y in order:
            p = lr.sigmoid(b0 + b1 * x1 + b2 * x2)
            b0 += step * (y - p)
            b1 += step * (y - p) * x1
            b2 += step * (y - p) * x2
        history.append([b0, b1, b2])
    return history


ours = train(scaled, 0.3, 40)[-1]
theirs = lr.coefficients_sgd(scaled, 0.3, 40, decay=DECAY)
print("Ours:         ", [round(b, 4) for b in ours])
print("The library's:", [round(b, 4) for b in theirs])

# %% [markdown]
# ## Watch it learn
#
# With two features, the places where the score is 0 form a straight line, the **decision
# boundary**. On one side the probability is above one half and the model says male. On the other it
# says female, and the stronger the tint, the surer it is. We start from a bad guess, so that there
# is something to watch.

# %%
history = train(scaled, 0.02, 60, start=(0, 5, -7))

# %% tags=["hide-input"]
named = lr.Table([], ["bill depth (scaled)", "body mass (scaled)", "sex"])
for depth, mass, label in scaled:
    named.append([depth, mass, "male" if label == 1 else "female"])
lr.plot_learning(named, history, "Learning to tell males from females").show("learning")

# %% [markdown]
# The guess said that heavy birds are female, with a negative `b2`. Row by row, the errors turn the
# boundary around. Once it has found its place the coefficients go on growing, which makes the
# probabilities on each side more confident.
#
# ## The learning rate
#
# To judge a run, take the mean of all the rows' log losses. A model that knows nothing, and says
# one half every time, scores `log(2)`, which is 0.693. Here are three runs that differ only in
# their learning rate.

# %%
RATES = [0.001, 0.3, 10]

runs, losses = {}, {}  # Dictionaries: each will hold one result under each rate.
print("rate    mean loss over the last ten epochs")
for rate in RATES:
    runs[rate] = train(scaled, rate, 40)
    losses[rate] = [lr.mean_loss(scaled, b) for b in runs[rate]]
    print(f"{rate:<8}{mean(losses[rate][-10:]):.2f}")

# %% tags=["hide-input"]
curves = {}
for rate in RATES:
    curves[f"rate {rate}"] = [min(loss, 1) for loss in losses[rate]]
chart = lr.plot_loss(curves)
chart.note("A loss above 1 is drawn at 1.")
chart.show("loss_by_epoch")

# %% [markdown]
# At 0.001 the steps are so short that 40 epochs barely beat guessing. At 10 each row throws the
# coefficients so far that the model never settles, and its loss is on average worse than guessing.
# Its line is often well placed, but it is so sure that each mistake costs a great deal. At 0.3 the
# loss falls quickly and stays low. Choose a rate, and step through its epochs to see what the
# boundary does.


# %% tags=["hide-input"]
def draw_epoch(rate=0.3, epoch=1):
    loss = losses[rate][epoch - 1]
    return lr.plot_boundary(named, runs[rate][epoch - 1], f"Log loss {loss:.3f}")


n_epochs = len(runs[RATES[0]])
stride = ceil(len(RATES) * n_epochs / 200)  # Long runs skip some epochs, to keep the frames few.
lr.plot_sliders(draw_epoch, rate=RATES, epoch=range(1, n_epochs + 1, stride)).show("epochs")

# %% [markdown]
# ## The scale
#
# A step is proportional to the feature. A body mass of 4,000 grams makes steps thousands of times
# as long as the intercept's, so one rate cannot suit both. Give the good rate the rows as they were
# measured:

# %%
with_scaling = lr.mean_loss(scaled, train(scaled, 0.3, 40)[-1])
unscaled = lr.mean_loss(raw, train(raw, 0.3, 40)[-1])
automatic = lr.mean_loss(raw, lr.coefficients_sgd(raw))
print(f"Last loss at rate 0.3, scaled:      {with_scaling:.2f}")
print(f"Last loss at rate 0.3, unscaled:    {unscaled:,.0f}")
print(f"The library with no rate, unscaled: {automatic:.2f}")

# %% [markdown]
# So if you choose the rate, scale first. If you leave it out, as in the last line, the library
# centres and scales the columns itself, and chooses a rate to suit them.
#
# You have now written all of logistic regression. Lesson 6 puts it to work on a file, and asks how
# far to trust it. This is also a good time for the [exercises](exercises/README.md).
#
# **Try.** Set `DECAY` to `True`, which lowers the rate toward 0 as the run goes on. Which of the
# two bad rates does that rescue?
#
# <details><summary>Answer</summary>
#
# The large one: its loss falls from 1.30 to 0.30, because its late steps are short enough to
# settle. The small rate only gets slower. This is why the library starts high and decays by
# default.
#
# </details>
