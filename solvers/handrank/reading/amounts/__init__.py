"""This package reads a spot's stakes: its stacks, pot, posted chips, price to call and prizes.

Read `numbers.py` first: it turns text such as `$13.50` or `5k 3k` into numbers. `stake_lines.py`
picks out the lines of a file that give stakes, such as `pot: 75`. `stakes.py` gathers the amounts
from those lines, from columns and from options, and checks that they make sense together.

For `icm`, `named_stacks.py` reads `Ann: 6100`, and `stack_files.py` reads a file of such players.
"""
