# %% [markdown]
# # 3. What makes training go well or badly?
#
# Lesson 2 took one step. **Training** takes a step for every row, and then starts over. One pass
# through all the rows is an **epoch**. We will train on real measurements of 333 penguins, and tell
# males (1) from females (0) by the depth of the bill and the mass of the body.

# %%
import random
import sys
import warnings
from pathlib import Path
from statistics import mean

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr
from logreg_scratch.sgd import as_example, run_epoch

# %%
penguins = lr.load_penguins(features=["bill_depth_mm", "body_mass_g", "sex"])
raw = []
for depth, mass, sex, _species in penguins:
    if sex is not None:  # For a few birds it was not recorded.
        raw.append([depth, mass, 1 if sex == "male" else 0])

minmax = lr.dataset_minmax(raw)
scaled = [lr.normalize_row(row, minmax) for row in raw]  # A short way to write a loop that appends.
print("As measured:", raw[0])
print("Scaled:     ", [round(x, 2) for x in scaled[0]])

# %% [markdown]
# That was **min-max scaling**. Each feature is shifted and shrunk so that its smallest value
# becomes 0 and its largest 1. We shall see below why it is needed.
#
# ## Watch it learn
#
# With two features, the places where the score is 0 form a straight line, the **decision
# boundary**. On one side the probability is above one half and the model says male. On the other it
# says female, and the deeper the tint, the surer it is. Here is the whole training loop. We start
# it from a bad guess, so that there is something to watch, and the picture plays the epochs in
# turn.

# %%
examples = [as_example(row) for row in scaled]
random.Random(0).shuffle(examples)
b = [0.0, 5.0, -7.0]
history = []
for _ in range(60):
    run_epoch(b, examples, rate=0.02)
    history.append(b.copy())

for epoch in [1, 10, 30, 60]:
    print(f"After epoch {epoch:2}, [b0, b1, b2] is", [round(x, 2) for x in history[epoch - 1]])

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
# one half every time, scores `log(2)`, which is 0.693. `sgd_epochs` is the library's form of our
# loop, and starts with every coefficient at 0. Here are three runs of it that differ only in their
# learning rate.

# %%
DECAY = False
RATES = [0.001, 0.3, 10]


def train(rows, rate):
    """The coefficients after each of 40 epochs."""
    # The library warns of a bad run. Here we make some on purpose.
    with warnings.catch_warnings(action="ignore", category=lr.DataWarning):
        return list(lr.sgd_epochs(rows, rate, 40, decay=DECAY))


runs, losses, curves = {}, {}, {}
for rate in RATES:
    runs[rate] = train(scaled, rate)
    losses[rate] = [lr.mean_loss(scaled, b) for b in runs[rate]]
    curves[f"rate {rate}"] = [min(loss, 1) for loss in losses[rate]]
    print(f"rate {rate:<6} mean loss over the last ten epochs: {mean(losses[rate][-10:]):.2f}")

chart = lr.plot_loss(curves)
chart.note("A loss above 1 is drawn at 1.")
chart.show("loss_by_epoch")

# %% [markdown]
# At 0.001 the steps are so short that 40 epochs barely beat guessing. At 10 each row throws the
# coefficients so far that the model never settles, and is on average worse than guessing. At 0.3
# the loss falls quickly and stays low. Choose a rate, and step through its epochs to see what the
# boundary does.


# %%
def draw_epoch(rate, epoch):
    loss = losses[rate][epoch - 1]
    return lr.plot_boundary(named, runs[rate][epoch - 1], f"Log loss {loss:.3f}")


sliders = lr.plot_sliders(draw_epoch, rate=RATES, epoch=range(1, 41))
sliders.show("epochs")

# %% [markdown]
# ## The scale
#
# A step is proportional to the feature. A body mass of 4,000 grams makes steps thousands of times
# as long as the intercept's, so one rate cannot suit both. Give the good rate the rows as they were
# measured:

# %%
unscaled = lr.mean_loss(raw, train(raw, 0.3)[-1])
automatic = lr.mean_loss(raw, lr.coefficients_sgd(raw))
print(f"Last loss at rate 0.3 on scaled rows:    {losses[0.3][-1]:.2f}")
print(f"Last loss at rate 0.3 on unscaled rows:  {unscaled:,.0f}")
print(f"With no rate given, on unscaled rows:    {automatic:.2f}")

# %% [markdown]
# So if you choose the rate, scale first. If you leave it out, as in the last line, the library
# centres and scales the columns itself, and chooses a rate to suit them.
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
