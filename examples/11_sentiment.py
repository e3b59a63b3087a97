"""Can counting words tell praise from complaint?

Each word is a feature, and its value is how often the sentence uses it. To use your own file of
sentence<TAB>label lines:  python examples/11_sentiment.py FILE
"""

import re
import sys
from collections import Counter
from pathlib import Path
from statistics import mean

from course import HERE, show

import logreg_scratch as lr

L2 = 30  # With about as many words as sentences, a penalty is a must.
SENTENCE = "Not bad at all."


def count_words(sentence):
    return Counter(re.findall(r"\w+(?:'\w+)?", sentence.lower()))


def read_sentences(path):
    """Rows of [word counts, label]. This is no CSV: a quote mark is just part of a sentence."""
    rows = []
    for number, line in enumerate(Path(path).read_text(encoding="utf-8-sig").split("\n"), 1):
        sentence, tab, label = line.strip().rpartition("\t")
        if tab:
            rows.append([count_words(sentence), label.strip()])
        elif label:
            raise lr.DataError(f"Line {number} needs a sentence, a tab and a label.")
    return rows


def word_table(rows, vocabulary):
    cells = [[counts.get(w, 0) for w in vocabulary] for counts, _ in rows]
    return lr.Table(cells, vocabulary, keep=vocabulary)  # Even the word "id" is a feature.


def fit(train):
    seen = Counter(word for counts, _ in train for word in counts)  # In the training rows only.
    vocabulary = sorted(word for word in seen if seen[word] > 1)  # A word seen once teaches little.
    labels = [label for _, label in train]
    return lr.LogisticRegression(l2=L2).fit(word_table(train, vocabulary), labels)


def bag_of_words(train, test):
    model = fit(train)
    return model.predict(word_table(test, model.features_))


print(__doc__)
try:
    rows = read_sentences(sys.argv[1] if len(sys.argv) > 1 else HERE / "sentences.tsv")
    accuracy = mean(lr.evaluate_algorithm(rows, bag_of_words, seed=1))
except (OSError, UnicodeError, lr.DataError) as error:
    sys.exit(f"error: {error}")
baseline = mean(lr.evaluate_algorithm(rows, lr.zero_rule, seed=1))
model = fit(rows)
print(f"{len(rows)} sentences, {len(model.features_)} words that are used more than once.")
print(f"Mean accuracy: {accuracy:.2f}%, against a baseline of {baseline:.2f}%.")

ranked = sorted(model.summary().importance, key=lambda pair: pair[1])
print(f"Toward {model.classes_[0]}:", ", ".join(word for word, _ in ranked[:8]))
print(f"Toward {model.classes_[-1]}:", ", ".join(word for word, _ in ranked[:-9:-1]))
[verdict] = model.predict(word_table([[count_words(SENTENCE), None]], model.features_))
print(f"{SENTENCE!r} is judged: {verdict}. Counts know nothing of the words' order.")
curve = {"words, in order": [(rank, b) for rank, (_, b) in enumerate(ranked, 1)]}
show(lr.plot_curves(curve, "A few words do the work", "rank", "standardized coefficient"), "words")
print("\nTry: change SENTENCE. Can you write a complaint that the model takes for praise?")
