"""Asking a rule about every kind of hand, to fill the basic tables that `tables.py` describes.

The less that the rule reads, the fewer kinds there are. So it is shown only ranks and flushes at
first; then which cards share a suit; and only then, which suit each card has.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import combinations, combinations_with_replacement, groupby, permutations, product
from math import comb

import numpy as np

from handrank.cards.deck import Cards
from handrank.feedback import with_progress
from handrank.lookup import multisets
from handrank.lookup.multisets import ABSENT, SYMBOLS, Array
from handrank.lookup.numbering import numbered
from handrank.lookup.tables import MAX_WIDTH, Lookup, StrengthTables, steps_of
from handrank.rules.choices import choices_in, plays_part
from handrank.rules.evaluator import Strength, best_of, best_play, shapes, strongest
from handrank.rules.game import Game, cached_in_game
from handrank.rules.memo import memo_of, outlines
from handrank.rules.shape import HiddenFactError

MAX_QUESTIONS, MAX_WIDTH_BY_CARD = 400_000, 5
_ASKING = "building tables from the rule"

Answers = tuple[dict[tuple[int, ...], Strength], dict[tuple[int, ...], Strength]]
"""The strength for each tuple of rank codes: first without a flush, and then with one."""


@cached_in_game()
def lookup_of(game: Game) -> Lookup | None:
    """Returns the game's basic tables, or None if they would take too long to fill."""
    size, deck, in_part = game.size, game.deck, plays_part(game)
    if size > MAX_WIDTH or (in_part and (game.hole or game.spare or game.ordered)):
        return None
    if not in_part and memo_of(game).needs_only_outlines:
        return _by_ranks(game, _by_outline(game), ordered=False)
    if deck.wild and game.deck.suits:
        return None
    with suppress(HiddenFactError):
        if game.ordered and len(game.deck.ranks) ** size <= MAX_QUESTIONS:
            return _by_ranks(game, _in_every_order(game), ordered=True)
    if game.ordered or not game.deck.suits or size > MAX_WIDTH_BY_CARD:
        return None
    if in_part and not choices_in(game, size, 0).symmetric:
        return None
    with suppress(HiddenFactError):
        return _by_cards(game, list(_up_to_suit_symmetry(game)), named_suits=False)
    if comb(len(deck.cards), size) <= MAX_QUESTIONS:
        return _by_cards(game, list(combinations(deck.cards, size)), named_suits=True)
    return None


def _by_outline(game: Game) -> Answers:
    answers: Answers = {}, {}
    for labels, flush in outlines(game):
        play = memo_of(game).outline_play(labels, flush)
        assert play
        answers[flush][tuple(map(game.deck.rank_code.__getitem__, labels))] = play[0]
    return answers


def _in_every_order(game: Game) -> Answers:
    answers: Answers = {}, {}
    orders = list(product(map(game.deck.rank_code.__getitem__, game.deck.ranks), repeat=game.size))
    strength = memo_of(game).strength
    for ranks in with_progress(orders, _ASKING):
        cards = [game.deck.code(rank, 0) for rank in ranks]
        if not game.deck.suits:
            answers[False][ranks] = strength(cards)
        elif (most := max(map(ranks.count, ranks))) <= len(game.deck.suits):
            labels = game.deck.labels_of(cards)
            for flush in {False, most == 1}:
                best, _ = strongest(game, shapes(game, labels, flush, labels))
                answers[flush][ranks] = best
    return answers


def _by_ranks(game: Game, answers: Answers, ordered: bool) -> Lookup:
    size, numbers = game.size, numbered([*answers[False].values(), *answers[True].values()])
    digits = np.outer(SYMBOLS ** np.arange(size), np.arange(SYMBOLS))
    terms = digits if ordered else multisets.terms(size)
    halves = _blank(numbers, 1 + bool(game.deck.suits), terms[:, ABSENT].sum() + 1)
    for half, found in zip(halves, answers, strict=False):
        places = terms[np.arange(size), np.array(list(found), int).reshape(-1, size)].sum(axis=1)
        half[places] = [numbers[strength] for strength in found.values()]
    wild = sum(1 << game.deck.rank_code[label] for label in game.deck.wild)
    steps, offset = steps_of(terms), halves[1:].size
    tables = StrengthTables(size, steps, halves.ravel(), halves[0, :0], offset, wild, ordered)
    handicap = any(flush < answers[False][ranks] for ranks, flush in answers[True].items())
    liftable = not (ordered or handicap or (wild and game.deck.suits))
    return Lookup(tables, numbers, terms, liftable)


def _up_to_suit_symmetry(game: Game) -> Iterator[Cards]:
    """Yields one hand from each set of hands that differ only by swapping suits."""
    codes, size = game.deck.codes, game.size
    for lengths in combinations_with_replacement(range(size + 1), len(game.deck.suits)):
        if sum(lengths) == size:
            alike = (
                combinations_with_replacement(
                    combinations(game.deck.ranks, length), len(list(suits))
                )
                for length, suits in groupby(lengths)
            )
            for held in product(*alike):
                by_suit = zip(sum(held, ()), game.deck.suits, strict=True)
                yield [codes[rank + suit] for ranks, suit in by_suit for rank in ranks]


def _by_cards(game: Game, hands: Sequence[Cards], named_suits: bool) -> Lookup:
    size, play = game.size, partial(best_play, game, named_suits=named_suits)
    if plays_part(game):
        sets, play_of = choices_in(game, size, 0).sets, cache(play)
        chosen = (
            [tuple([hand[i] for i in s]) for s in sets] for hand in with_progress(hands, _ASKING)
        )
        found = [best_of(game, ((play_of(c), c) for c in each))[0][0] for each in chosen]
    else:
        found = [play(hand)[0] for hand in with_progress(hands, _ASKING)]
    numbers = numbered(found)
    terms = np.array(
        [[comb(c, i + 1) for c in range(game.deck.card_codes)] for i in range(size)], np.uint32
    )
    table, cards = _blank(numbers, comb(game.deck.card_codes, size)), np.array(hands, np.uint8)
    strengths = np.array([numbers[each] for each in found])
    deck = game.deck
    suits = [deck.suit_of(deck.codes[deck.ranks[0] + suit]) for suit in deck.suits]
    for swapped in [suits] if named_suits else permutations(suits):
        new_suit = np.zeros(deck.suit_codes, np.uint8)
        new_suit[suits] = swapped
        alike = deck.code(deck.rank_of(cards), new_suit[deck.suit_of(cards)])
        places = terms[np.arange(size), np.sort(alike)].sum(axis=1)
        table[places] = strengths
    return Lookup(StrengthTables(size, terms, table, table[:0], by_card=True), numbers, terms)


def _blank(numbers: dict[Strength, int], *shape: int) -> Array:
    return np.zeros(shape, np.promote_types(np.min_scalar_type(len(numbers)), np.uint16))
