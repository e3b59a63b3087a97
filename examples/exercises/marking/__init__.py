"""The parts of check.py.

exercises.py    the ten in order, and the last run on real data
preparing.py    the checks of exercises 1 to 4
learning.py     the checks of exercises 5 to 7
evaluating.py   the checks of exercises 8 to 10
advice.py       the mistakes that have a name, and what to say about each
trials.py       one call of a student's function, and the verdict on it
running.py      the time limit, and catching what the student's code prints or raises
report.py       the text that the student reads
"""
