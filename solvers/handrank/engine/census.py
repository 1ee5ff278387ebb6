"""Every hand of `Ruleset.size` cards, judged. NumPy does this sooner than Numba would load."""

from collections.abc import Iterable
from itertools import permutations
from math import comb, perm
from typing import NamedTuple

import numpy as np

from handrank.engine import costs
from handrank.engine.effort import Progress, Watch, unwatched
from handrank.engine.lookups import Lookup, lookup_of, once_a_ruleset, reported
from handrank.engine.multisets import Array
from handrank.engine.tables import has_tables, sets_looked_up
from handrank.errors import InputError
from handrank.rules.deck import JOKER, SUITS, Cards
from handrank.rules.evaluator import Strength
from handrank.rules.memo import memo_of
from handrank.rules.ruleset import Ruleset

MAX_HANDS = 3_000_000
MAX_PLAIN_SECONDS = 300


class Census(NamedTuple):
    """The hands are equally likely. They are sets, unless order matters or cards can repeat."""

    cards: Array
    """A row for each position, and a column for each hand."""
    strengths: Array
    """By hand, its strength's number, from 1."""
    rungs: Array
    """By hand."""

    def index_of(self, hand: Cards, ordered: bool = False) -> int:
        column = np.array(hand if ordered else sorted(hand), np.uint8)[:, None]
        return int((self.cards == column).all(axis=0).argmax())


def census_size(ruleset: Ruleset) -> int:
    cards = len(ruleset.deck.cards)
    if ruleset.deck.endless:
        return int(cards**ruleset.size)
    return (perm if ruleset.ordered else comb)(cards, ruleset.size)


@once_a_ruleset(most_kept=4)
def census_of(ruleset: Ruleset, watch: Watch = unwatched) -> Census:
    def report(done: float) -> None:
        watch(Progress(done, "judging every hand"))

    if not 1 <= (count := census_size(ruleset)) <= MAX_HANDS:
        raise InputError(f"{ruleset.name} has {count:,} hands; expected 1 to {MAX_HANDS:,}")
    cards = _every_hand(ruleset)
    if has_tables(ruleset, {ruleset.size}, 0, report) and (lookup := lookup_of(ruleset)):
        sets = sets_looked_up(ruleset, lookup.tables, ruleset.size, 0)
        strengths = np.max([_looked_up(ruleset, lookup, cards[list(s)]) for s in sets], axis=0)
        return Census(cards, strengths, lookup.rungs[strengths])
    if (seconds := count * costs.untabled(ruleset)) > MAX_PLAIN_SECONDS:
        raise InputError(
            f"no table fits the rule of {ruleset.name}, and plain Python would take some"
            f" {seconds / 60:,.0f} minutes over its hands; expected fewer wild cards, or a rule"
            " that reads less"
        )
    hands = (cards[:, hand].tobytes() for hand in reported(range(count), report))
    return Census(cards, *_numbered(map(memo_of(ruleset).strength, hands)))


def _numbered(strengths: Iterable[Strength]) -> tuple[Array, Array]:
    """Each one's number, and its rung."""
    met: dict[Strength, int] = {}
    found = np.fromiter((met.setdefault(each, len(met)) for each in strengths), np.uint32)
    weakest_first = np.fromiter(map(met.__getitem__, sorted(met)), np.uint32)
    rungs = np.fromiter((rung for rung, _ in met), np.int16)
    return 1 + weakest_first.argsort()[found], rungs[found]


def _every_hand(ruleset: Ruleset) -> Array:
    deck, size = np.array(ruleset.deck.cards, np.uint8), ruleset.size
    if ruleset.deck.endless:
        return deck[np.indices([len(deck)] * size, np.uint8).reshape(size, -1)]
    hands = deck[None]
    for width in range(1, size):
        # Those whose highest card is `top` are the first few of the smaller hands, and that card.
        tops = range(width, len(deck) - (size - 1 - width))
        lower = np.hstack([hands[:, : comb(top, width)] for top in tops])
        hands = np.vstack([lower, deck[tops].repeat([comb(top, width) for top in tops])])
    orders = permutations(range(size)) if ruleset.ordered else [range(size)]
    return np.hstack([hands[list(order)] for order in orders])


def _looked_up(ruleset: Ruleset, lookup: Lookup, cards: Array) -> Array:
    tables = lookup.tables
    if not tables.ordered and (cards[1:] < cards[:-1]).any():
        cards = np.sort(cards, axis=0)
    symbols = cards if tables.by_card else cards // len(SUITS)
    places = np.zeros(cards.shape[1], lookup.terms.dtype)
    for terms, row in zip(lookup.terms, symbols, strict=True):
        places += terms[row]
    if tables.flush_offset:
        ranks, suits = np.divmod(np.arange(JOKER + 1), len(SUITS))
        suit_bits = np.where(tables.wild >> ranks & 1, 0, 1 << suits).astype(np.uint8)
        held = np.bitwise_or.reduce([suit_bits[row] for row in cards])
        places[np.bitwise_count(held) <= 1] += tables.flush_offset
    strengths: Array = tables.strengths[places]
    return strengths
