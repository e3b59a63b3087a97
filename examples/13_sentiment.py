# %% [markdown]
# # 13. Can counting words tell praise from complaint?
#
# Our sample holds 160 short `reviews`, of which these are the first. They were written and labelled
# by a language model, and reuse a few plain words, so they are much easier than real ones.

# %% tags=["hide-input"]
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import mean
from textwrap import fill, shorten

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

FILE = ""  # Your own file of sentence<TAB>label lines, if you have one.

from_command = "get_ipython" not in globals() and len(sys.argv) > 1
if from_command:
    FILE = sys.argv[1]
here = Path(globals().get("__file__", "notebook")).parent
samples = [*here.glob("sentences.tsv"), *here.glob("examples/sentences.tsv")]
if FILE or samples:
    try:
        lines = Path(FILE or samples[0]).read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        if not from_command:
            raise  # A page or a notebook has its own way to show an error.
        sys.exit(f"error: {error}")
else:
    print("sentences.tsv is not beside this lesson, so these results are for stand-in sentences.")
    words = {"praise": ["good", "great", "lovely"], "complaint": ["bad", "awful", "not good"]}
    things = ["food", "room", "film", "book", "music"]
    lines = [f"{w} {t}\t{label}" for label in words for w in words[label] for t in things]

reviews = []
for number, line in enumerate(lines, 1):
    sentence, tab, label = line.strip().rpartition("\t")
    if tab:
        reviews.append([sentence, label.strip()])
    elif label:
        sys.exit(f"error: Line {number} needs a sentence, a tab and a label.")
if not reviews:
    sys.exit("error: The file has no sentences.")

shown = []
positive = max(label for _, label in reviews)
for sentence, label in reviews[:7]:
    colour = "orange" if label == positive else "blue"
    shown.append([fill(shorten(sentence, 120), 40), (label, colour)])
lr.plot_table(shown, "Sentences and their labels").show("sentences")

# %% [markdown]
# ## From sentences to counts
#
# A model needs numbers, and a sentence is not a number. The simplest way across is the **bag of
# words**: make each word a feature, whose value is how often the sentence uses it. The list of
# words that get a feature is the **vocabulary**.


# %%
def count_words(sentence):
    # This pattern finds each run of letters, with any apostrophe inside it, as in "don't".
    return Counter(re.findall(r"\w+(?:'\w+)?", sentence.lower()))


rows = [[count_words(sentence), label] for sentence, label in reviews]
print(dict(count_words("Good food, good wine.")))

# %% [markdown]
# ## Fit and test
#
# The vocabulary is learned from data, so it must come from the training rows alone. We leave out
# words that occur only once, which teach little. Even so there are more words than sentences, so we
# need regularization (lesson 10).


# %%
def word_table(rows, vocabulary):
    cells = [[counts.get(word, 0) for word in vocabulary] for counts, _ in rows]
    return lr.Table(cells, vocabulary, keep=vocabulary)  # Even the word "id" is a feature.


def fit(train):
    seen = Counter(word for counts, _ in train for word in counts)
    vocabulary = sorted(word for word in seen if seen[word] > 1)
    labels = [label for _, label in train]
    return lr.LogisticRegression(l2=30).fit(word_table(train, vocabulary), labels)


def bag_of_words(train, test):
    model = fit(train)
    return model.predict(word_table(test, model.features_))


try:
    accuracy = mean(lr.evaluate_algorithm(rows, bag_of_words, seed=1))
except lr.DataError as error:  # A file of your own may be too small, or have only one label.
    sys.exit(f"error: {error}")
baseline = mean(lr.evaluate_algorithm(rows, lr.zero_rule, seed=1))
model = fit(rows)
print(f"{len(rows)} sentences, {len(model.features_)} words that are used more than once.")
print(f"Mean accuracy: {accuracy:.2f}%, against a baseline of {baseline:.2f}%.")

# %% [markdown]
# ## What did it learn?
#
# Each word has a coefficient, which pushes the score toward one class or the other. Nobody told the
# model what any word means, yet it has found the words of praise and of complaint. The bars are per
# standard deviation, so a word stands out by being both one-sided and common.

# %% tags=["hide-input"]
ranked = sorted(model.summary().importance, key=lambda pair: -pair[1])
first, last = model.classes_[0], model.classes_[-1]
two_labels = len(model.classes_) == 2
NO_PICTURE = f"This picture needs two labels, and the sentences have {len(model.classes_)}."
if two_labels:
    x_label = f"{first}  \u2190  standardized coefficient  \u2192  {last}"
    lr.plot_bars(dict(ranked[:10] + ranked[-10:]), "The strongest words", x_label).show("words")
else:
    print(NO_PICTURE)

# %% [markdown]
# ## What can it never learn?
#
# A bag has no order. The model adds up "not" and "bad" as two complaints, and cannot see that one
# cancels the other.


# %%
def judge(sentence):
    return model.predict(word_table([[count_words(sentence), None]], model.features_))[0]


SENTENCE = "Not bad at all."
print(f"'{SENTENCE}' is judged: {judge(SENTENCE)}")

# %% [markdown]
# Drag the slider to see how it adds up other sentences, word by word. These bars are the push of
# each use of a word, however rare the word is. A plain word such as "all" can push too, if it
# happened to come up more on one side in so few sentences.

# %% tags=["hide-input"]
short = [sentence for sentence, _ in reviews if len(sentence) <= 45]
examples = [SENTENCE, *short[:19]]
weights = dict(zip(model.terms_, model.coef_[-1]))


def draw_sentence(sentence=1):
    words = examples[sentence - 1]
    pushes = {word: n * weights.get(word, 0) for word, n in count_words(words).items()}
    weakest = sorted(pushes, key=lambda word: -abs(pushes[word]))[12:]
    if weakest:  # A long sentence's weakest words share one bar.
        pushes[f"({len(weakest)} more)"] = sum(pushes.pop(word) for word in weakest)
    pushes["(intercept)"] = model.intercept_[-1]
    x_label = f"{first}  \u2190  push on the score  \u2192  {last}"
    chart = lr.plot_bars(pushes, f"\u201c{shorten(words, 60)}\u201d", x_label, cover=[-1.5, 1.5])
    chart.note(f"The total is {sum(pushes.values()):.2f}, so it is judged: {judge(words)}")
    return chart


if two_labels:
    lr.plot_sliders(draw_sentence, sentence=range(1, len(examples) + 1)).show("word_by_word")
else:
    print(NO_PICTURE)

# %% [markdown]
# The usual remedy is to count pairs of neighbouring words as well, called **bigrams**, so that "not
# bad" gets a coefficient of its own. That needs many more sentences. To use your own file of
# `sentence<TAB>label` lines, put its name in `FILE`, in the folded set-up code at the top. Or run
# `python examples/13_sentiment.py FILE`.
#
# **Try.** Make `SENTENCE` a complaint that the model takes for praise.
#
# <details><summary>Answer</summary>
#
# Use kind words to say an unkind thing. Set `SENTENCE` to `"I would love to say it was great."` The
# model sees "love" and "great", and nothing of what is being done with them.
#
# </details>
