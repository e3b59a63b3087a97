"""The parts of check.py.

work.py         from a student's .py or .ipynb file to their functions
notebooks.py    from a notebook's cells to plain Python
exercises.py    the exercises in order, and how each is marked by itself
preparing.py    the checks of exercises 1 to 4
learning.py     the checks of exercises 5 to 7, and 11
evaluating.py   the checks of exercises 8 to 10
finale.py       the last run, on real data
advice.py       the mistakes that have a name, and what to say about each
trials.py       one call of a student's function, and the verdict on it
running.py      the time limit, and catching what the student's code prints, raises or borrows
report.py       the text that the student reads
hand_ins.py     which files in a class's folder are hand-ins
apart.py        marking one hand-in in a process of its own
classroom.py    a table of marks for several students
"""
