"""What a card and a deck are. No other folder knows how many ranks, suits or copies there are.

Read `deck.py` first: a card is a small integer, its *code*, and a `Deck` says what the codes mean.
`spelling.py` has the letters and names of the usual cards, and `codes.py` the layout of their
codes. `classes.py` sorts hole cards into starting hands, such as `AKs`.
"""
