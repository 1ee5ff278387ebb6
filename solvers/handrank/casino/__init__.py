"""The casino's jobs: the odds of a hand, a game's house edge, advice on a bet, and play for chips.

Read `casino_game.py` first. A `CasinoGame` offers one kind of bet from `rules/bets.py`, and
`bet_kinds.py` picks the one for a game: from `machines/`, `table_games/` or `play/`. `odds.py`
needs no bet, and works for any game.
"""
