"""The terms for the best starting hands: `15%` and `3%-5%`."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, chain, combinations

from more_itertools import consecutive_groups

from handrank.cards.classes import pairs_by_class
from handrank.errors import InputError, Notify, quoted
from handrank.reading.card_text import reader_of
from handrank.rules.game import Game, cached_in_game
from handrank.rules.layouts import Combination

_PERCENT = r"(?:[0-9]{1,9}+(?:\.[0-9]{1,20}+)?+|\.[0-9]{1,20}+)%"
PERCENT_TERM = f"{_PERCENT}(?:-{_PERCENT})?"


def percent_hands(game: Game, text: str, notify: Notify) -> list[Combination]:
    """Returns the fewest best classes that hold the larger share, less those for the smaller."""
    *_, least, most = 0, *sorted(Fraction(each[:-1]) / 100 for each in text.split("-"))
    if most > 1:
        raise InputError(f"{quoted(text)} is more than all the hands; expected at most 100%")
    if not game.takes_pairs:
        raise InputError(
            f"{quoted(text)} needs the starting hands in order, which is known only for seats of"
            " two cards; expected the hands themselves"
        )
    hands = pairs_by_class(game.deck)
    if not least and most == 1:
        return list(chain(*hands.values()))
    order = _order(game)
    *before, total = accumulate((sum(map(game.deck.ways, hands[it])) for it in order), initial=0)
    chosen = [
        name for name, n in zip(order, before, strict=True) if least <= Fraction(n, total) < most
    ]
    if not chosen:
        raise InputError(f"{quoted(text)} has no hands; expected a wider share")
    notify(f"{text} is {', '.join(_terms_for(game, chosen))}, by equity against one random hand")
    return [hand for name in chosen for hand in hands[name]]


@cached_in_game()
def _order(game: Game) -> list[str]:
    if game.identity and game.starting_order:
        return game.starting_order.split()
    from handrank.engine.starting_hands import starting_order

    return starting_order(game)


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
