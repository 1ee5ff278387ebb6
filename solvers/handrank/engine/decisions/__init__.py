"""Values a table game exactly: every deal, with the player's best choice at each decision.

Read `tree.py` first. It describes a round as a tree of decisions, which two engines value:

- `with_board.py` works back from every full board to the first decision. It uses `renaming.py` to
  skip boards that differ only in suits, and judges the rest in `full_boards.py` and
  `board_sweep.py`.
- `without_board.py` plays each whole hand against the dealer's, which `census_sweep.py` counts.

Both make the decisions with the kernel in `choosing.py`. `sizes.py` says how large a job is.
"""
