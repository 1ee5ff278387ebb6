"""Values a table game exactly: every deal, with the player's best choice at each decision.

Read `tree.py` first, which describes a round as a tree of decisions; and then `induction.py`, which
works through it. A game with no board is done like any other: it has one full board, of no cards.

- `renaming.py` lists the hands and boards, and skips the boards that differ only in suits.
- `proxies.py` skips more of them, where some suits can't make a flush.
- `full_boards.py` judges the hands on those boards. `grading.py` finds the thresholds that each
  reaches, and `sweep.py` counts the dealer's hands that each beats.
- `stages.py` lays the tree out by the cards turned. `passes.py` works through it and back.
- `choosing.py` has the kernels that make the decisions.
- `sizes.py` says how large a job is.
"""
