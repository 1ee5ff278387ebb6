"""This module writes some weighted combos as a range, in few terms.

The combos of each weight are a *group*, and are written by themselves, the heaviest group first.
Choosing the fewest terms for a group is the set cover problem, which is hard. So terms are chosen
greedily, and the text is short, though a shorter one may exist. `pair_text.py` chooses the terms
for seats of two cards, and `wide_text.py` for larger ones.

A term may include *impossible* combos: those with a card that is on the board or dead. On a board
with the `Kh`, the three kings that are left are simply `KK`, and with the aces they are `KK+`:

>>> handrank.narrow("holdem", "AA, KsKd, KsKc, KdKc, 76s:0.5, T9s:0.5", "Kh 5d 2c").range
'KK+,(T9s,76s):0.5'
"""

from collections import defaultdict
from collections.abc import Mapping

from more_itertools import constrained_batches

from handrank.cards.deck import Cards
from handrank.deals import Combo
from handrank.reading.source import MAX_LINE_LENGTH
from handrank.rules.game import Game
from handrank.studying.pair_text import terms_for_pairs
from handrank.studying.wide_text import terms_for_wide_seats

_LONGEST_LINE = MAX_LINE_LENGTH - 1000
"""The most characters to write on one line. It leaves room for a name before the range."""


def range_text(
    game: Game, weights: Mapping[Combo, float], gone: Cards, as_chart: bool = False
) -> str:
    """Returns text that reads back as these weights, once the `gone` cards are out of the deck.

    The text has several lines only if one would be too long to read back. `as_chart` keeps a range
    of two-card hands to the terms of a preflop chart.
    """
    if not weights:
        return ""
    combos_by_weight: dict[float, set[Combo]] = defaultdict(set)
    for combo, weight in weights.items():
        combos_by_weight[weight].add(combo)
    heaviest_first = sorted(combos_by_weight, reverse=True)
    groups = [combos_by_weight[weight] for weight in heaviest_first]

    # A game `takes_pairs` if its ranges have two-card terms, such as `AKs`.
    if game.takes_pairs:
        terms_by_group = terms_for_pairs(game, groups, gone, as_chart)
    else:
        terms_by_group = terms_for_wide_seats(game, groups, gone)
    weighted_terms = zip(terms_by_group, heaviest_first, strict=True)
    text = ",".join(_with_weight(terms, weight) for terms, weight in weighted_terms)
    return text if len(text) <= _LONGEST_LINE else _on_several_lines(text)


def _with_weight(terms: list[str], weight: float) -> str:
    """Joins some terms and gives them a weight, with parentheses unless there is one simple term.

    >>> _with_weight(["AA", "KK"], 1), _with_weight(["AA", "KK"], 0.5), _with_weight(["AA"], 0.5)
    ('AA,KK', '(AA,KK):0.5', 'AA:0.5')
    """
    text = ",".join(terms)
    if weight == 1:
        return text
    if any(operator in text for operator in ",!&"):
        return f"({text}):{weight}"
    return f"{text}:{weight}"


def _on_several_lines(text: str) -> str:
    """Breaks a range into lines at some of its commas. A line ending separates terms too."""
    # The parentheses keep the lines together, so that none is read as another player's range.
    pieces = f"({text})".split(",")
    # A batch's length leaves out the commas that rejoin its pieces, so half is kept for them.
    lines = constrained_batches(pieces, _LONGEST_LINE // 2)
    return "\n".join(",".join(line) for line in lines)
