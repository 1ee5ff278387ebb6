"""This package reads a whole range, such as `QQ+, AKs:0.5, !As*`, from a seat's tokens.

Read `grammar.py` first: it joins the terms, which `terms/` expands to combos. `weight_reader.py`
reads the several spellings of a weight. `files.py` fetches the tokens of a range that is in a file.
"""
