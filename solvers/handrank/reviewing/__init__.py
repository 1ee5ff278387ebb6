"""This package reviews hand histories: who won, who should have won, and how lucky each player was.

Read `reviews.py` first. It takes each hand that `reading/histories/` has read through these steps:

- `settling.py` builds the hand's pots, and checks that the room paid the right players.
- `hidden_rake.py` watches for a rake that the file doesn't state.
- `hand_log.py` keeps the hand's figures in little memory, and adds up each player's totals.
- `all_ins.py` works out what each all-in was worth on average.
- `playing_style.py` and `biggest_pots.py` add positions, preflop figures and the biggest pots.

`review_result.py` defines the result, and `review_view.py` shows it. For `--hand`, `one_hand.py`
replays a hand, and `hand_view.py` shows that.
"""
