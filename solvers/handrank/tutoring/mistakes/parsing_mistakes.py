"""Lists the mistakes in parsing a file, which a solver of any game may make.

A mistake's `ranks` gets the indexes of the file's lines, from the weakest hand, so it drops a line
by leaving out that index. Its `bids` gets the bids' amounts, in the file's order.
"""

from handrank.rules.mistakes import Mistake

DROPPED_LINES = (
    Mistake(
        "last-line-dropped",
        "It leaves out the file's last line.",
        "Keep the last line, even if no newline follows it.",
        ranks=lambda order: [index for index in order if index != len(order) - 1],
    ),
    Mistake(
        "first-line-dropped",
        "It leaves out the file's first line.",
        "Start at the first line: the file has no header.",
        ranks=lambda order: [index for index in order if index != 0],
    ),
)
"""The mistakes that lose a whole line, whether of bids or of matchups."""

MISREAD_BIDS = (
    Mistake(
        "last-line-cut-short",
        "It cuts the last character off each line, so it loses a digit if the last line has no"
        " newline.",
        "Remove a newline only where there is one: strip the line, or split it at spaces.",
        bids=lambda amounts: amounts[:-1] + [amount // 10 for amount in amounts[-1:]],
    ),
    Mistake(
        "bids-cut-short",
        "It loses the last digit of every bid.",
        "Read each bid to the end of its line, and don't remove the newline twice.",
        bids=lambda amounts: [amount // 10 for amount in amounts],
    ),
    Mistake(
        "long-bid-cut-short",
        "It reads at most three digits of a bid, so 1000 becomes 100.",
        "Read each bid to the end of its line, however many digits it has.",
        reads_bid=lambda hand, amount: int(str(amount)[:3]),
    ),
    Mistake(
        "hand-read-as-bid",
        "It takes a hand that is all digits, such as 23456, for its line's bid.",
        "Split the line at its space: the hand comes first, and the bid second.",
        reads_bid=lambda hand, amount: int(hand) if hand.isdecimal() else amount,
    ),
    Mistake(
        "blank-line-counted",
        "It takes the empty line after the last newline for the weakest hand, so every rank is one"
        " too high.",
        "Skip empty lines.",
        # The empty line gets the next index, the lowest rank, and a bid of 0.
        ranks=lambda order: [len(order), *order],
        bids=lambda amounts: [*amounts, 0],
    ),
)
"""The mistakes that are possible only in a file of bids."""
