"""The parts of course.py.

contents.py     which pages there are, and in what order
front.py        the front page; showpiece.py draws its picture
syllabus.py     the lessons' order, groups and questions, from examples/README.md
notebook.py     a lesson or a document, with its cells and their results
guide.py        the guide, with each module beside its section
exercises.py    the exercises, from starter.py
report.py       your_data.html, from your_data.py
modules.py      source files to read
layout.py       what surrounds a page's content, by way of page.html; menu.py adds the Files menu

cells.py        cuts a source into prose and code
runner.py       runs a cell, here and in the browser; printed.py sets what it prints
markdown.py     prose; formulas.py and highlight.py set its formulas and its code
links.py        turns links between files into links between pages

pickers.py      the choices at the top of your_data.html, here and in the browser
preview.py      what they show of the reader's file
settings.py     the cell that they read and write

project.py      the files that are handed out with the pages; handout.py has a teacher's changes
runtime.py      what the first Run loads: Pyodide, and those files as a zip
editor.py       what a box of code loads: CodeMirror
notices.py      the licences of those two
folder.py       writes the result, and harms nothing else

assets/         the style and the scripts
npm/            the versions of Pyodide and CodeMirror, for npm to install
live/           the Python that runs only in the browser
"""
