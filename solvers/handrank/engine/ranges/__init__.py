"""Lists and draws the ways to deal several ranges at once, with no card dealt twice.

Read `seat_deals.py` first, which lists them. `drawing.py` prepares to draw them fairly at random.
"""
