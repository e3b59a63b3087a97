"""The parts of check.py. To set an exercise of your own, you need only the first.

What is asked:
exercises.py    the exercises in order, each with its check
preparing.py    the checks of exercises 1 to 4
learning.py     the checks of exercises 5 to 7, and 11
evaluating.py   the checks of exercises 8 to 10
finale.py       the last run, on real data
advice.py       the mistakes that have a name, and what to say about each

Marking one file, in a terminal, a notebook or the course's page:
notebooks.py    from a notebook's cells to plain Python
scripts.py      from Python to its statements, reading on past a syntax error
work.py         from a student's file to their functions
running.py      the time limit, and catching what the student's code prints or raises
trials.py       one call of a student's function, and what is wrong with it
marks.py        each exercise by itself, with our functions standing in for those that failed
verdicts.py     what was found, in words
report.py       the verdicts as the student's report, and as a note for the teacher

Marking a class:
hand_ins.py     the students in a class's folder, and which of their files to mark
apart.py        marking one file in a process of its own
classroom.py    the table of marks
saving.py       writing the table and the reports, so that nothing is lost
"""
