"""Table games, in which a player makes opening bets and then decisions, against the house.

Read `table_game.py` first. It gives `edge`, `advise` and `play` for any `TableBet`, from these:

- `rounds.py` asks the ruleset about every way that a round can go, and makes a tree of the answers;
- `round_values.py` has `engine/decisions/` value that tree, and `edge_view.py` shows the result;
- `table_play.py` deals and pays one round;
- `against_dealer.py` has the words and options of the games that state `betting = "dealer"`.
"""
