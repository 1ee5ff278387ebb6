"""This package is `solve web`: a page that asks the library questions, as the command does.

Follow a question through it:

1. The script in `static/` keeps the page's fields in the address, and posts them when they change.
2. `guards.py` refuses any request that is not from that page. `server.py` routes the others.
3. `jobs.py` runs the question in a thread, and streams back its progress and its answer.
4. A function in `parts/` turns the fields into a call of the library, using `asking.py`.
5. `showing/` renders the result's blocks, just as for `--format html`.

The script draws no chart, parses no range, and knows no rule. `games.py` says which games a request
may name, and `uploads.py` keeps the files that are dropped on the page.
"""
