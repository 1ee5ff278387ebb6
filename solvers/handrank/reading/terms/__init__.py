"""This package turns one term of a range, such as `QQ+`, `AA**ds` or `15%`, into its combos.

A *term* is one word of a range, and a *combo* is one hand of it, such as `QsQh`. Read `any_term.py`
first. It hands each term to `pair_terms.py` (hold'em's notation), `wide_terms.py` (Omaha's and
stud's) or `percent_terms.py`. `weights.py` decides a combo's weight where terms overlap.

The terms are apart from `ranges/`, which joins them, since the tokeniser must recognise them too.
"""
