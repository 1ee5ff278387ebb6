"""The terms that write a set of larger hands: `AA,KQJ`, `(K9,T87)&*h*h`.

What a hand holds depends mostly on its ranks, and on one fact about its suits. So for each such
fact in turn, it lists the ranks whose hands with that fact are all wanted. The rest are written
in full.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations

import numpy as np

from handrank.cards.deck import Cards
from handrank.cards.spelling import WILD
from handrank.deals import Combination
from handrank.engine.census import distinct_sets, hands_from
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.reading.terms.wide_terms import ANY, MOST_HANDS
from handrank.rules.game import Game


def wide_terms(game: Game, groups: Sequence[set[Combination]], gone: Cards) -> Iterator[list[str]]:
    """Yields the terms of each group. No hand, even an impossible one, is in those of two."""
    if not groups:
        return
    deck, size = game.deck, len(min(groups[0]))
    copies = {card: n for card in deck.copies if (n := deck.copies[card] - list(gone).count(card))}
    if distinct_sets(copies, size) > MOST_HANDS or (deck.has_copies and groups[1:]):
        yield from ([deck.word(hand) for hand in sorted(each, reverse=True)] for each in groups)
        return
    every = _EveryHand(game, hands_from(copies, size)[::-1])
    without = f"!({','.join(card + ANY * (size - 1) for card in deck.spell(gone))})" if gone else ""
    for hands in groups:
        terms = every.terms_for(hands)
        yield [f"({','.join(terms)}){without}"] if groups[1:] else terms


class _EveryHand:
    def __init__(self, game: Game, cards: Array) -> None:
        self._game, self._cards, deck = game, cards, game.deck
        self._numbers = multisets.number_of(deck.card_codes, cards)
        by_ranks = multisets.number_of(deck.rank_codes + 1, deck.rank_of(cards))
        _, firsts, self._kinds = np.unique(by_ranks, return_index=True, return_inverse=True)
        self._counts = np.bincount(self._kinds)
        within: dict[str, list[int]] = {}
        for kind, labels in enumerate(map(deck.labels_of, cards[:, firsts].T.tolist())):
            parts = (combinations(labels.replace(WILD, ""), n + 1) for n in range(len(labels)))
            for part in dict.fromkeys(map("".join, chain(*parts))):
                within.setdefault(part, []).append(kind)
        self._within = sorted(within.items(), key=lambda each: -len(each[0]))[::-1]
        """Each set of ranks, the smallest first; and the kinds of hand that have those."""

    def terms_for(self, hands: set[Combination]) -> list[str]:
        deck, cards = self._game.deck, np.array(list(hands), np.uint8).T
        wanted = np.isin(self._numbers, multisets.number_of(deck.card_codes, cards))
        left, terms, size = wanted.copy(), list[str](), 0
        facts = list(self._facts())
        while left.any():
            # The fact that covers most goes first. Too many hands would be too slow to read back.
            fact, has = max(facts, key=lambda each: self._covered(each[1], wanted, left).sum())
            covered = self._covered(has, wanted, left)
            ranks, count = self._ranks_for(has, wanted, covered)
            if not ranks or (size := size + count) > MOST_HANDS // 4:
                break
            left &= ~covered
            joined = ",".join(ranks) if not fact or not ranks[1:] else f"({','.join(ranks)})"
            terms.append(f"({joined}{fact})" if "!" in fact else joined + fact)
        return terms + [deck.word(hand) for hand in self._cards[:, left].T.tolist()[::-1]]

    def _facts(self) -> Iterator[tuple[str, Array]]:
        deck, cards = self._game.deck, self._cards
        yield "", np.ones(cards.shape[1], bool)
        suits = np.where(cards == deck.joker_code, deck.suit_codes, deck.suit_of(cards))
        for suit in deck.suits:
            is_suited = (suits == deck.coded_suits.index(suit)).sum(axis=0) > 1
            yield from [(f"&*{suit}*{suit}", is_suited), (f"!*{suit}*{suit}", ~is_suited)]
            for card in (label + suit for label in deck.ranks[-3:]):
                yield f"&{card}*{suit}", is_suited & (cards == deck.codes[card]).any(axis=0)

    def _covered(self, has: Array, wanted: Array, left: Array) -> Array:
        """Returns which of those `left` have the fact, and ranks that are wanted with it."""
        has_no_joker = (self._cards != self._game.deck.joker_code).all(axis=0)
        covered: Array = has & left & has_no_joker & self._are_allowed(has, wanted)[self._kinds]
        return covered

    def _are_allowed(self, has: Array, wanted: Array) -> Array:
        return np.logical_not(np.bincount(self._kinds[has & ~wanted], minlength=len(self._counts)))

    def _ranks_for(self, has: Array, wanted: Array, covered: Array) -> tuple[list[str], int]:
        """Returns terms of ranks for the `covered` hands, and how many hands those terms have."""
        allowed, size = self._are_allowed(has, wanted), len(self._cards)
        if allowed.all():
            return [ANY * size] if covered.any() else [], int(self._counts.sum())
        needed, found, count = np.bincount(self._kinds[covered], minlength=len(allowed)) > 0, [], 0
        for labels, kinds in self._within:
            if needed[kinds].any() and allowed[kinds].all():
                # A term is filled up to the usual size of a seat.
                found.append(labels.ljust(2 if size == self._game.dealt_size else size, ANY))
                needed[kinds], count = False, count + int(self._counts[kinds].sum())
        return found, count
