"""Makes inputs on which a wrong program gives a wrong answer, and measures how well a file does so.

Random hands are not enough: a program that mishandles JJJJJ passes nearly every random file. So an
input is aimed at two things:

- It should *catch* every known mistake: a model solver with the mistake must give another answer.
- It should *decide* every comparison that the rule makes, such as a flush against a straight. That
  catches many mistakes that nobody has listed.

An input that does both is *complete*. Read the files in this order:

- `coverage.py`: what a file catches and decides, and the lines that would complete it.
- `counterexamples.py`: the search for two hands that show a given mistake.
- `comparisons.py`: the comparisons of a rule, and pairs of hands that decide each.
- `sample_hands.py`: a hand of every kind, from which those pairs are taken.
- `random_hands.py`: random hands in which rare categories are common.
- `bids.py` and `matchups.py`: whole inputs, for `check` to run and for `generate` to hand out.

The same seed must always give the same input, so the order of all random draws matters here.
"""
