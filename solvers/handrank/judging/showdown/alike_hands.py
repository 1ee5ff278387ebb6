"""Judging many hands through arrays, where one stands for all that are *alike*.

Hands with the same cards are alike. In most games, so are those with the same ranks and too few
cards of any suit for a flush: their best cards are in the same places, once sorted by rank.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, cast

import numpy as np
from more_itertools import flatten, sliced

from handrank.feedback import with_progress
from handrank.lookup.multisets import Array, sorted_rows
from handrank.lookup.numbering import keys_of
from handrank.rules.game import Game
from handrank.rules.hand import Hand, shape_in, strength_of, with_suits_of
from handrank.rules.memo import memo_of
from handrank.showing.records import Batch

_ROWS_IN_A_BATCH = 10_000


class AlikeHands(Sequence[Hand]):
    """Hands of one size, judged."""

    def __init__(self, game: Game, cards: Array, board: int = 0) -> None:
        """`cards` has a row for each hand, of which the last `board` cards are the board."""
        self._game, self._cards, self._board, deck = game, cards, board, game.deck
        is_simple = not (deck.wild or deck.has_copies or game.ordered or game.scoring)
        self.is_by_ranks = is_simple and game.plays_any and bool(deck.suits) and self._by_ranks()
        if not self.is_by_ranks:
            self._judge(np.ones(len(cards), bool))

    def _by_ranks(self) -> bool:
        """Judges the hands, and returns whether the rule read only their ranks and flushes."""
        deck, size = self._game.deck, self._game.size
        suits = np.ascontiguousarray(deck.suit_of(self._cards.T))
        counts = ((suits == suit).sum(axis=0, dtype=np.uint8) for suit in range(deck.suit_codes))
        self._judge(np.maximum.reduce(list(counts)) >= size)
        firsts = self._cards[self._firsts[~self._goes_by_cards[self._firsts]]]
        return all(map(memo_of(self._game).rests_on_ranks, firsts.tolist()))

    def _judge(self, goes_by_cards: Array) -> None:
        game, columns = self._game, np.ascontiguousarray(self._cards.T)
        ranks = sorted_rows(game.deck.rank_of(columns))
        keys = keys_of([*np.where(goes_by_cards, columns, ranks), goes_by_cards])
        _, self._firsts, self._groups = np.unique(keys, return_index=True, return_inverse=True)
        firsts = with_progress(self._cards[self._firsts].tolist(), "judging hands")
        self._goes_by_cards = goes_by_cards
        self._judged = [Hand(game, cards, self._board) for cards in firsts]

    def __len__(self) -> int:
        return len(self._cards)

    def __getitem__(self, index: Any) -> Any:
        hand = self._judged[self._groups[index]]
        if self._goes_by_cards[index]:
            return hand
        return with_suits_of(hand, self._cards[index].tolist())

    @cached_property
    def levels(self) -> Array:
        """Each hand's strength, as its index among the distinct ones."""
        strengths = list(map(strength_of, self._judged))
        level = {strength: n for n, strength in enumerate(sorted(set(strengths)))}
        levels = np.array(list(map(level.get, strengths)), np.min_scalar_type(len(level)))
        return levels.take(self._groups)

    def places(self) -> list[int]:
        """Returns, for each hand, one more than the number of better hands."""
        places = len(self) + 1 - np.bincount(self.levels).cumsum()
        return cast(list[int], places.astype(object).take(self.levels).tolist())

    def order(self) -> Array:
        """Returns the hands' indexes, from the best."""
        return np.argsort(self.levels.max() - self.levels, stable=True)

    def descriptions(self, rows: Array | slice) -> list[str]:
        return cast(list[str], self._descriptions.take(self._groups[rows]).tolist())

    def written(self, rows: Array) -> list[str]:
        """Returns the hands' cards, as text."""
        return _in_batches(lambda part: self._as_text(self._cards.take(part, axis=0)), rows)

    def best(self, rows: Array) -> list[str]:
        """Returns the cards that play, as text."""
        if self.is_by_ranks:
            return _in_batches(lambda part: self._as_text(self._best(part)), rows)
        texts = np.array([" ".join(hand.best) for hand in self._judged], object)
        return list(texts[self._groups[rows]])

    def batches(self, entries: Callable[[int], dict[str, Any]]) -> Iterator[Batch]:
        """Yields every hand's `entries`, if it `is_by_ranks`.

        Equal hands may differ only in `cards` and `best`.
        """
        deck, levels = self._game.deck, self.levels
        typical = list(map(entries, np.unique(levels, return_index=True)[1].tolist()))
        by_level = {key: np.fromiter((row[key] for row in typical), object) for key in typical[0]}
        spelt = np.array([deck.spellings.get(card) for card in range(deck.card_codes)], object)
        for start in range(0, len(self), _ROWS_IN_A_BATCH):
            part = slice(start, start + _ROWS_IN_A_BATCH)
            batch = {key: column[levels[part]].tolist() for key, column in by_level.items()}
            for key, cards in ("cards", self._cards[part]), ("best", self._best(part)):
                batch[key] = list(zip(*spelt[cards.T].tolist(), strict=True))
            yield batch

    @cached_property
    def _descriptions(self) -> Array:
        """By group. Hands that share a shape have one description, unless there are points."""
        keys = [id(it if self._game.scoring else shape_in(it)) for it in self._judged]
        texts = {key: str(hand) for key, hand in dict(zip(keys, self._judged, strict=True)).items()}
        return np.array(list(map(texts.get, keys)), object)

    def _best(self, rows: Array | slice) -> Array:
        places = self._best_places.take(self._groups[rows], axis=0)
        return np.take_along_axis(self._sorted_by_rank(rows), places, axis=1)

    @cached_property
    def _best_places(self) -> Array:
        """By group, where the best cards are once a hand is sorted by rank."""
        codes = self._game.deck.codes
        best = np.array([[codes[card] for card in hand.best] for hand in self._judged], np.uint8)
        places = (self._sorted_by_rank(self._firsts)[:, None] == best[:, :, None]).argmax(axis=2)
        return np.asarray(places, np.uint8)

    def _sorted_by_rank(self, rows: Array | slice) -> Array:
        """Cards of one rank stay in their order."""
        cards = np.ascontiguousarray(self._cards[rows].T, np.uint32)
        places = np.arange(len(cards), dtype=np.uint32)[:, None]
        keys = self._game.deck.rank_of(cards) << 16 | places << 8 | cards
        return np.array([key.astype(np.uint8) for key in sorted_rows(keys)]).T

    def _as_text(self, cards: Array) -> list[str]:
        """Like `Deck.write`, for each row."""
        deck, between = self._game.deck, " " if self._game.deck.suits else ""
        if len(set(map(len, deck.codes))) > 1 or not "".join(deck.codes).isascii():
            return list(map(deck.write, cards.tolist()))
        spelt = (deck.spellings.get(card, "") + between for card in range(deck.card_codes))
        letters = np.array(list(spelt), "S")[cards].view(np.uint8)
        ends = np.full((len(cards), 1), ord("\n"), np.uint8)
        return (
            np.hstack([letters[:, : letters.shape[1] - len(between)], ends])
            .tobytes()
            .decode()
            .splitlines()
        )


def _in_batches(texts_of: Callable[[Any], list[str]], rows: Any) -> list[str]:
    """Arrays of all the rows at once would take longer, and far more memory."""
    return list(flatten(map(texts_of, sliced(rows, _ROWS_IN_A_BATCH))))
