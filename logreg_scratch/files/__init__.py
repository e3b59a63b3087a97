"""Where the table is in a file, and how it becomes a Table. The steps, in order:

lines.py       a path or an open file -> lines of text
separators.py  which sign separates the cells
rows.py        lines -> rows of cells
header.py      which rows are titles, and whether a row of names follows them
footers.py     which rows at the end are totals or notes
sheet.py       all of those together: the table's names and cells, still as text
reading.py     that text -> numbers, categories and gaps
"""
