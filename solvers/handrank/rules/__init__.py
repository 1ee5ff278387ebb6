"""The rules of a game: what an author writes, what that is compiled to, and how a hand is judged.

Read `ruleset.py` first. An author subclasses its `Ruleset`, with categories (`categories.py`) or
points (`points.py`), whose functions are shown a `Shape` (`shape.py`). `game.py` checks a ruleset
and compiles it to a `Game`, which is what the rest of the program takes.

`evaluator.py` defines what a rule means, with `choices.py`, `wilds.py` and `scoring.py`. `memo.py`
gives the same answers faster, `hand.py` has the public result, and `pots.py` finds who wins.

`inspecting.py`, `reach.py` and `habits.py` read a plugin's code without running it, and
`faults.py` reports an error in that code at its author's line.
"""
