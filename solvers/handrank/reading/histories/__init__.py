"""This folder reads the hand histories that poker rooms write, for `solve review`.

There are four formats: the English text that rooms write; PokerNow's logs, which are CSV; PHH
(Poker Hand History), which is TOML; and OHH (Open Hand History), which is JSON. A hand in any of
them becomes a `PlayedHand`. Read `played_hand.py` first, and then follow a hand from its file:

1. `finding.py` finds the files, in folders and zips. `history_files.py` goes through each.
2. `passages.py` cuts the text into *passages*: a hand in any format, or any other text.
   A room's hand is known by its header and ends with its `SUMMARY`, both in `room_words.py`.
   `phh_text.py` finds the end of a hand in TOML, and `other_text.py` says what the rest is.
   A log from PokerNow is a file by itself, which `pokernow.py` cuts.
3. The format's reader replays the hand, and adds up what each player put in and collected:
       `rooms.py` and `pokernow.py`, with `room_play.py` and the phrases in `room_words.py`
       `phh.py` and `ohh.py`, with the checks of their values in `fields.py`
   `game_names.py` gives the ruleset for the format's name for the game.
4. `PlayedHand.close_betting` returns any uncalled bet and finds the pot. If the history states who
   collected, `PlayedHand.reconcile` checks that the chips add up.

A hand that fails at any step becomes an `UnreadError`, which the review lists with its line. It
never stops the other hands from being read.
"""
