"""This folder reads a whole input, whether a file, a pipe or a command's arguments.

Start at `layout.py`, which decides whether the input is bids, one spot or matchups. It gets each
line's entries from `rows.py`. If the input has a header, as a spreadsheet does, `header.py` works
out what each column holds, and `columns.py` reads the lines below it.
"""
