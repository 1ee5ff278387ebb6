"""Judging a long table through arrays.

Hands with the same ranks, and too few cards of any suit for a flush, are *alike*. They have one
strength, and their best cards are in the same places once sorted by rank. So one stands for all.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from handrank.cards.deck import Cards
from handrank.feedback import with_progress
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import keys_of
from handrank.rules.game import Game
from handrank.rules.hand import Hand, strength_of, with_suits_of
from handrank.rules.memo import memo_of
from handrank.showing.records import Batch

_ROWS_IN_A_BATCH = 10_000


class AlikeHands(Sequence[Hand]):
    """Whole hands of one size, judged. It is right only if `is_right` says so."""

    def __init__(self, game: Game, held: Sequence[Cards]) -> None:
        self._game, self._held, deck = game, held, game.deck
        cards = np.frombuffer(bytes(chain.from_iterable(held)), np.uint8).reshape(len(held), -1)
        suits, self._may_flush = deck.suit_of(cards), np.zeros(len(cards), bool)
        for suit in range(deck.suit_codes):
            self._may_flush |= (suits == suit).sum(axis=1, dtype=np.uint8) >= game.size
        by_itself = np.cumsum(self._may_flush) * self._may_flush
        keys = keys_of([*np.sort(deck.rank_of(cards)).T, by_itself])
        _, self._firsts, self._groups = np.unique(keys, return_index=True, return_inverse=True)
        firsts = with_progress(self._firsts.tolist(), "judging hands")
        self._cards, self._judged = cards, [Hand(game, held[first]) for first in firsts]

    def is_right(self) -> bool:
        """Whether the rule has read nothing of these hands' suits, but for flushes."""
        firsts = self._firsts[~self._may_flush[self._firsts]].tolist()
        return all(map(memo_of(self._game).rests_on_ranks, map(self._held.__getitem__, firsts)))

    def __len__(self) -> int:
        return len(self._held)

    def __getitem__(self, index: Any) -> Any:
        hand = self._judged[self._groups[index]]
        return hand if self._may_flush[index] else with_suits_of(hand, self._held[index])

    def places(self) -> list[int]:
        """Returns, for each hand, one more than the number of better hands."""
        levels = self._levels()
        counts = np.bincount(levels)
        found: list[int] = (len(self) + 1 - counts.cumsum()).astype(object)[levels].tolist()
        return found

    def batches(self, entries: Callable[[int], dict[str, Any]]) -> Iterator[Batch]:
        """Yields every hand's `entries`. Equal hands may differ only in `cards` and `best`."""
        deck, levels = self._game.deck, self._levels()
        typical = list(map(entries, np.unique(levels, return_index=True)[1].tolist()))
        by_level = {key: np.fromiter((row[key] for row in typical), object) for key in typical[0]}
        spelt = np.array([deck.spellings.get(card) for card in range(deck.card_codes)], object)
        best = np.array([list(map(deck.codes.get, hand.best)) for hand in self._judged], np.uint8)
        places = (self._by_rank(self._firsts)[:, None] == best[:, :, None]).argmax(axis=2)
        for start in range(0, len(self), _ROWS_IN_A_BATCH):
            part = slice(start, start + _ROWS_IN_A_BATCH)
            batch = {key: column[levels[part]].tolist() for key, column in by_level.items()}
            best = np.take_along_axis(self._by_rank(part), places[self._groups[part]], axis=1)
            for key, cards in ("cards", self._cards[part]), ("best", best):
                batch[key] = list(zip(*spelt[cards.T].tolist(), strict=True))
            yield batch

    def _levels(self) -> Array:
        """Returns each hand's strength, as its index among the distinct ones."""
        strengths = list(map(strength_of, self._judged))
        level = {strength: n for n, strength in enumerate(sorted(set(strengths)))}
        found: Array = np.array(list(map(level.get, strengths)))[self._groups]
        return found

    def _by_rank(self, rows: Array | slice) -> Array:
        """Returns some hands, sorted by rank. Cards of one rank stay in their order."""
        cards = self._cards[rows]
        return np.take_along_axis(cards, self._game.deck.rank_of(cards).argsort(stable=True), 1)
