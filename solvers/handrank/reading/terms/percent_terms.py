"""The terms for the best starting hands: `15%` and `3%-5%`."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, chain, combinations

from more_itertools import consecutive_groups

from handrank.cards.classes import class_of, pairs_by_class
from handrank.deals import Combination
from handrank.errors import InputError, quoted
from handrank.reading.cards import reader_of
from handrank.rules.game import Game, kept_in_game

_PERCENT = r"(?:[0-9]{1,9}+(?:\.[0-9]{1,20}+)?+|\.[0-9]{1,20}+) ?%"
PERCENT_TERM = f"{_PERCENT}(?:-{_PERCENT})?"


def percent_hands(game: Game, text: str, size: int) -> tuple[list[Combination], str]:
    """Returns the fewest best classes that hold the larger share, less those for the smaller.

    It also returns a note that says which they are.
    """
    *_, least, most = 0, *sorted(Fraction(each[:-1]) / 100 for each in text.split("-"))
    if most > 1:
        raise InputError(f"{quoted(text)} is more than all the hands; expected at most 100%")
    if game.deals_up or size != game.dealt_size:
        raise InputError(
            f"{quoted(text)} needs the starting hands in order, which is not known for these seats;"
            " expected the hands themselves"
        )
    if game.takes_pairs and not least and most == 1:
        return list(chain(*pairs_by_class(game.deck).values())), ""
    classes = _classes(game)
    *before, total = accumulate((sum(map(game.deck.ways, it)) for it in classes), initial=0)
    shares = (Fraction(count, total) for count in before)
    chosen = [it for it, share in zip(classes, shares, strict=True) if least <= share < most]
    if not (hands := list(chain(*chosen))):
        raise InputError(f"{quoted(text)} has no hands; expected a wider share")
    if not game.takes_pairs:
        return hands, f"{text} is by equity against one random hand, in a fixed sample"
    terms = ", ".join(_terms_for(game, [class_of(game.deck, it[0]) for it in chosen]))
    return hands, f"{text} is {terms}, by equity against one random hand"


@kept_in_game
def _classes(game: Game) -> list[list[Combination]]:
    """Returns the hands of each class, from the best."""
    if not (game.identity and (names := game.starting_order.split())):
        from handrank.engine import starting_hands

        if not game.takes_pairs:
            return starting_hands.sampled_order(game)
        names = starting_hands.starting_order(game)
    return list(map(pairs_by_class(game.deck).__getitem__, names))


def _terms_for(game: Game, classes: list[str]) -> Iterator[str]:
    """Yields a short range with just these classes."""
    ranks = reader_of(game).pattern("<ranks>")[::-1]
    rows = [[a + a for a in ranks]] + [
        [a + b + kind for a, b in combinations(ranks, 2) if a == top]
        for kind in "so"
        for top in ranks
    ]
    for row in rows:
        for run in consecutive_groups(i for i, name in enumerate(row) if name in classes):
            first, *rest = run
            if not rest:
                yield row[first]
            else:
                yield f"{row[first]}-{row[rest[-1]]}" if first else f"{row[rest[-1]]}+"
    yield from sorted(set(classes).difference(*rows))
