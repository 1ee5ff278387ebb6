"""The built-in games. Each file is one: `camel_jokers.py` holds the ruleset `camel-jokers`.

They use only what a plugin can, so they are examples to copy. Read `draw.py` first, and then
`holdem.py`; `rules/ruleset.py` explains each attribute. The first line of a class's docstring is
what `solve list` prints. A file whose name starts with `_` is not a game.
"""
