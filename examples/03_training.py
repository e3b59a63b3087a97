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
raw = [[depth, mass, int(sex == "male")] for depth, mass, sex, _ in penguins if sex is not None]
minmax = lr.dataset_minmax(raw)
scaled = [lr.normalize_row(row, minmax) for row in raw]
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
# says female. Here is the whole training loop. We start it from a bad guess, so that there is
# something to watch, and the picture plays the epochs in turn.

# %%
examples = [as_example(row) for row in scaled]
random.Random(0).shuffle(examples)
b, history = [0.0, 5.0, -7.0], []
for _ in range(60):
    run_epoch(b, examples, rate=0.02)
    history.append(b.copy())

for epoch in 1, 10, 30, 60:
    print(f"After epoch {epoch:2}, [b0, b1, b2] is", [round(x, 2) for x in history[epoch - 1]])

names = ["bill depth (scaled)", "body mass (scaled)", "sex"]
named = lr.Table([[depth, mass, ["female", "male"][y]] for depth, mass, y in scaled], names)
lr.plot_learning(named, history, "Learning to tell male penguins from female").show("learning")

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


def losses(rows, rate):
    # The library warns of a bad run. Here we make some on purpose.
    with warnings.catch_warnings(action="ignore", category=lr.DataWarning):
        return [lr.mean_loss(rows, b) for b in lr.sgd_epochs(rows, rate, 40, decay=DECAY)]


runs = {f"rate {rate}": losses(scaled, rate) for rate in (0.001, 0.3, 10)}
final = {name: mean(run[-10:]) for name, run in runs.items()}
for name, loss in final.items():
    print(f"{name:<11} mean loss over the last ten epochs: {loss:.2f}")
lr.plot_loss(runs).show("loss_by_epoch")

# %% [markdown]
# At 0.001 the steps are so short that 40 epochs barely beat guessing. At 10 each row throws the
# coefficients so far that the model never settles, and is on average worse than guessing. At 0.3
# the loss falls quickly and stays low.
#
# ## The scale
#
# A step is proportional to the feature. A body mass of 4,000 grams makes steps thousands of times
# as long as the intercept's, so one rate cannot suit both. Give the good rate the rows as they were
# measured:

# %%
unscaled = losses(raw, 0.3)[-1]
print(f"Last loss on scaled rows: {runs['rate 0.3'][-1]:.2f}. On unscaled rows: {unscaled:,.0f}")

# %% [markdown]
# So scale first. And if you leave out the rate and the number of epochs, the library chooses them
# from the rows.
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
