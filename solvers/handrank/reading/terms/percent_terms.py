"""This module finds the combos of a term for the best starting hands: `15%` or `3%-5%`.

A *class* is the combos that differ only in which suits they have, such as the four of `AKs`. The
classes are ordered by their equity against one random hand, and a percentage is rounded up to a
whole class. In hold'em, 1% of the 1,326 combos is 13.26. AA and KK make only 12, so QQ is in too:

>>> from handrank.registry import find
>>> combos, note = percent_combos(find("holdem"), "1%", size=2)
>>> len(combos), note
(18, '1% is QQ+, by equity against one random hand')

A *seat* is a player's hole cards. A game that `takes_pairs` deals two of them, as hold'em does.
"""

from collections.abc import Iterator
from fractions import Fraction

from more_itertools import consecutive_groups

from handrank.cards.classes import class_of, pairs_by_class
from handrank.deals import Combo
from handrank.errors import InputError, quoted
from handrank.reading.cards import card_reader_of
from handrank.rules.game import Game, kept_in_game

_PERCENT = r"(?:[0-9]{1,9}+(?:\.[0-9]{1,20}+)?+|\.[0-9]{1,20}+) ?%"
"""Matches `15%`, `2.5 %` or `.5%`."""
PERCENT_TERM = f"{_PERCENT}(?:-{_PERCENT})?"


def percent_combos(game: Game, text: str, size: int) -> tuple[list[Combo], str]:
    """Returns a percentage's combos for a seat of `size` cards, and a note on which they are.

    `3%-5%` has the combos of `5%` that are not in `3%`. The note is needed because tools order the
    starting hands differently.
    """
    shares = sorted(Fraction(percent.removesuffix("%")) / 100 for percent in text.split("-"))
    start = shares[0] if len(shares) == 2 else Fraction(0)
    end = shares[-1]
    if end > 1:
        raise InputError(f"{quoted(text)} is more than all the hands; expected at most 100%")
    # The order is known only for seats of the usual size that are dealt at once, unlike stud's.
    if game.deals_up or size != game.dealt_size:
        raise InputError(
            f"{quoted(text)} needs the starting hands in order, which is not known for this game;"
            " expected the hands themselves"
        )
    if game.takes_pairs and start == 0 and end == 1:  # `100%` needs no order, and no note.
        return [combo for combos in pairs_by_class(game.deck).values() for combo in combos], ""

    classes = _classes_between(game, start, end)
    if not classes:
        raise InputError(f"{quoted(text)} has no hands; expected a wider share")
    if game.takes_pairs:
        names = {class_of(game.deck, combos[0]) for combos in classes}
        note = f"{text} is {', '.join(_terms_for(game, names))}, by equity against one random hand"
    else:
        note = f"{text} is by equity against one random hand, in a fixed sample"
    return [combo for combos in classes for combo in combos], note


def _classes_between(game: Game, start: Fraction, end: Fraction) -> list[list[Combo]]:
    """Returns the combos of each class that begins between two shares of all the hands, best first.

    A class is chosen if the better classes have at least the share `start`, and less than `end`.
    """
    classes = _classes_best_first(game)
    # With several decks, one combo can be dealt in several ways, and each way counts.
    sizes = [sum(map(game.deck.ways, combos)) for combos in classes]
    total = sum(sizes)
    chosen = []
    better_hands = 0
    for combos, size in zip(classes, sizes, strict=True):
        if start <= Fraction(better_hands, total) < end:
            chosen.append(combos)
        better_hands += size
    return chosen


@kept_in_game
def _classes_best_first(game: Game) -> list[list[Combo]]:
    """Returns the combos of each class of starting hand, from the best class to the worst.

    A built-in game may state its order. Otherwise the engine finds it, which takes some seconds.
    For seats of other than two cards, the engine estimates the order from a fixed sample.
    """
    is_built_in = bool(game.identity)
    names = game.starting_order.split()
    if not (is_built_in and names):
        from handrank.engine import starting_hands

        if not game.takes_pairs:
            return starting_hands.sampled_order(game)
        names = starting_hands.starting_order(game)
    combos_by_class = pairs_by_class(game.deck)
    return [list(combos_by_class[name]) for name in names]


def _terms_for(game: Game, classes: set[str]) -> Iterator[str]:
    """Yields terms that sum up these classes, for a note: AA, KK and QQ give `QQ+`."""
    rows = _rows_of_classes(card_reader_of(game).rank_order)
    for row in rows:
        places = [place for place, name in enumerate(row) if name in classes]
        for run in consecutive_groups(places):
            names = [row[place] for place in run]
            if len(names) == 1:
                yield names[0]
            elif names[0] == row[0]:  # The run reaches the top of its row.
                yield f"{names[-1]}+"
            else:
                yield f"{names[0]}-{names[-1]}"
    yield from sorted(classes.difference(*rows))  # Such as the classes with a joker.


def _rows_of_classes(rank_order: str) -> list[list[str]]:
    """Returns the lists of classes along which a term can run, each with its best first.

    >>> _rows_of_classes("QKA")
    [['AA', 'KK', 'QQ'], ['AKs', 'AQs'], ['KQs'], [], ['AKo', 'AQo'], ['KQo'], []]
    """
    ranks = rank_order[::-1]
    rows = [[rank + rank for rank in ranks]]
    for suiting in "so":
        for place, top in enumerate(ranks):
            rows.append([top + kicker + suiting for kicker in ranks[place + 1 :]])
    return rows
