"""Terms that list ranks, cards and `*`, and mean every hand with at least those: `AA**ds`, `A23`.

A term is filled up with `*` to the size of a seat. If seats are dealt up, as in stud, it is not:
its hands are the seat's first cards.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations, combinations_with_replacement, product
from math import comb, prod

from handrank.cards.classes import suiting_of
from handrank.cards.deck import Deck
from handrank.deals import Combination
from handrank.errors import InputError, quoted
from handrank.reading.cards import reader_of
from handrank.reading.terms.pair_terms import check_ranks
from handrank.rules.game import Game

ANY = "*"
PIECE = r"(?:<card>|<label>|\*[<suits>]|\*)"
_SUITING = r"\$?(ds|ss|r)"
_PAIRS = r"(?P<low><label>)(?P=low)(?:\+|-(?P<high><label>)(?P=high))"
WIDE_TERM = (
    rf"(?:{_PAIRS}|{PIECE}{{2,}}?|{PIECE}?(?=\$))(?:{_SUITING})?"
    r"|<label>(?:-<label>){2,}|\*[<suits>]"
)

MOST_HANDS = 3_000_000
"""The most hands that a range's terms may have in all."""


def pieces_of(game: Game, text: str) -> list[str]:
    """Returns a term's ranks, cards and stars. `QQ-TT` has those of its first pair."""
    pattern = reader_of(game).pattern
    term = re.match(pattern(rf"(?i)(?:{PIECE}-?)*?(?=(?:{_SUITING})?$|\+|-..(?:\D*$))"), text)
    return re.findall(pattern(f"(?i){PIECE}"), term[0] if term else text)


def wide_hands(game: Game, text: str, size: int) -> list[Combination]:
    deck, pattern, pieces = game.deck, reader_of(game).pattern, pieces_of(game, text)
    rest, terms = text.replace("-", "")[len("".join(pieces)) :], [pieces]
    if pairs := re.match(pattern(f"(?i){_PAIRS}"), text):
        order = pattern("<ranks>")
        ends = (_label(game, it) for it in (pairs["low"], pairs["high"] or order[-1]))
        low, high = sorted(map(order.index, ends))
        terms, rest = [[label] * 2 for label in order[low : high + 1]], text[pairs.end() :]
    elif re.fullmatch(pattern("(?i)<label>{2,}s"), text):
        raise InputError(
            f"{quoted(text)} could be suited ranks, or end with the card {text[-2:]}; expected ss"
            f" or ds for suits, as in {text}s, or the card first, as in {text[-2:]}{text[:-2]}"
        )
    size = len(pieces) if game.deals_up else size
    hands = dict.fromkeys(chain(*(_hands_with(deck, _sets(game, text, it, size)) for it in terms)))
    suiting = rest.lstrip("$").lower()
    return [hand for hand in hands if not suiting or suiting_of(deck, hand) == suiting]


def too_many_hands() -> InputError:
    return InputError(f"the range is too wide; expected at most {MOST_HANDS:,} hands in its terms")


def _label(game: Game, piece: str) -> str:
    labels = {label.lower(): label for label in reader_of(game).pattern("<ranks>")}
    labels["10"] = labels.get("t", "T")
    return labels.get(piece.lower(), "")


def _sets(game: Game, text: str, pieces: list[str], size: int) -> list[tuple[list[int], int]]:
    """Returns the sets of cards to choose from, each with how many to choose."""
    deck, sets = game.deck, []
    for piece, count in Counter([*pieces, *ANY * (size - len(pieces))]).items():
        if label := _label(game, piece):
            check_ranks(game, text, label)
            among = [card for card in deck.copies if deck.labels_of([card]) == label]
        elif piece[0] == ANY:
            suit = piece[1:].lower()
            among = [card for card in deck.copies if suit in deck.suits_of([card]).lower()]
        else:
            among = [card for card in deck.copies if (card,) == reader_of(game).joined(piece)]
        sets.append((among, count))
    if prod(comb(len(among), count) for among, count in sets) > MOST_HANDS:
        raise too_many_hands()
    return sets


def _hands_with(deck: Deck, sets: list[tuple[list[int], int]]) -> Iterator[Combination]:
    """Yields each hand with so many cards from each set. Some may come twice."""
    choose = combinations_with_replacement if deck.has_copies else combinations
    for chosen in product(*(choose(among, count) for among, count in sets)):
        hand = tuple(sorted(chain(*chosen), reverse=True))
        if len(set(hand)) == len(hand) or (deck.has_copies and deck.ways(hand)):
            yield hand
