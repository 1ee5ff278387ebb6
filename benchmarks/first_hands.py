"""Prints the milliseconds that a new process takes over its first 30,000 hands of seven strings.

Its argument is `handrank` or `xiapl`. The time runs from the first call, and so leaves out imports.
"""

import random
import sys
import time

from xiapl.card import Card
from xiapl.eval import evaluate_cards

from handrank import evaluate

deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
generator = random.Random(6)
hands = [generator.sample(deck, 7) for _ in range(30_000)]

start = time.perf_counter()
if sys.argv[1] == "handrank":
    for hand in hands:
        evaluate("holdem", hand)
else:
    for hand in hands:
        evaluate_cards([Card.from_string(card) for card in hand])
print((time.perf_counter() - start) * 1e3)
