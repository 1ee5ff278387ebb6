"""Judging a long array of hands, by asking the rule about only one of each group of *alike* hands.

Hands with the same cards are always alike. In most games, so are hands with the same ranks, if
neither has enough cards of one suit for a flush. `As Ad Kc 9h 7s 4d 2c` and `Ah Ac Kd 9s 7h 4c 2d`
are both a pair of aces, and once they are sorted by rank, their best cards are in the same places.
A million hands of seven cards fall into fewer than 80,000 such groups.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, cast

import numpy as np
from more_itertools import sliced

from handrank.feedback import with_progress
from handrank.lookup.multisets import Array, sorted_rows
from handrank.lookup.numbering import sort_keys_of
from handrank.rules.game import Game
from handrank.rules.hand import Hand, best_shape_of, strength_of, with_suits_of
from handrank.rules.memo import memo_of
from handrank.showing.records import ColumnSlice

_ROWS_AT_ONCE = 10_000
"""Text is made for so many hands at a time. More would take longer, and far more memory."""


class AlikeHands(Sequence[Hand]):
    """Many hands of one size, judged. A method that takes `rows` is given some hands' indexes."""

    def __init__(self, game: Game, cards: Array, board_size: int = 0) -> None:
        """`cards` has a row for each hand, which ends with the board."""
        self._game = game
        self._cards = cards
        self._board_size = board_size
        self.is_by_ranks = False
        """Whether hands with the same ranks, and no flush, are in one group."""
        if _may_go_by_ranks(game):
            self._judge_groups(goes_by_cards=self._has_enough_for_a_flush())
            self.is_by_ranks = self._rule_read_only_ranks()
        if not self.is_by_ranks:
            self._judge_groups(goes_by_cards=np.ones(len(cards), bool))

    def _has_enough_for_a_flush(self) -> Array:
        """Returns, for each hand, whether it has enough cards of some suit to make a flush."""
        deck = self._game.deck
        suits = np.ascontiguousarray(deck.suit_of(self._cards.T))
        lengths = [(suits == suit).sum(axis=0, dtype=np.uint8) for suit in range(deck.suit_codes)]
        return cast(Array, np.maximum.reduce(lengths) >= self._game.size)

    def _judge_groups(self, goes_by_cards: Array) -> None:
        """Groups the hands, by their ranks except where `goes_by_cards`; and judges each group."""
        cards = np.ascontiguousarray(self._cards.T)
        ranks = sorted_rows(self._game.deck.rank_of(cards))
        keys = sort_keys_of([*np.where(goes_by_cards, cards, ranks), goes_by_cards])
        _, first_rows, group_of_row = np.unique(keys, return_index=True, return_inverse=True)
        self._goes_by_cards = goes_by_cards
        self._first_rows = first_rows
        self._group_of_row = group_of_row
        first_hands = with_progress(self._cards[first_rows].tolist(), "judging hands")
        self._hand_of_group = [Hand(self._game, hand, self._board_size) for hand in first_hands]

    def _rule_read_only_ranks(self) -> bool:
        """Whether the rule read no suit, in any of the groups that were made by ranks."""
        rows = self._first_rows[~self._goes_by_cards[self._first_rows]]
        return all(map(memo_of(self._game).needs_only_ranks, self._cards[rows].tolist()))

    def __len__(self) -> int:
        return len(self._cards)

    def __getitem__(self, index: Any) -> Any:
        hand = self._hand_of_group[self._group_of_row[index]]
        if self._goes_by_cards[index]:
            return hand
        return with_suits_of(hand, self._cards[index].tolist())

    @cached_property
    def strength_numbers(self) -> Array:
        """For each hand, how many of the distinct strengths here are below its own."""
        strengths = list(map(strength_of, self._hand_of_group))
        number_of = {strength: number for number, strength in enumerate(sorted(set(strengths)))}
        # NumPy sorts small integers by radix, which is far quicker.
        smallest_type = np.min_scalar_type(len(number_of))
        by_group = np.array([number_of[strength] for strength in strengths], smallest_type)
        return by_group.take(self._group_of_row)

    def places(self) -> list[int]:
        """Returns, for each hand, one more than the number of better hands."""
        as_weak_or_weaker = np.bincount(self.strength_numbers).cumsum()
        place_of_strength = len(self) + 1 - as_weak_or_weaker
        # As objects, equal places share one Python integer.
        places = place_of_strength.astype(object).take(self.strength_numbers)
        return cast(list[int], places.tolist())

    @cached_property
    def order(self) -> Array:
        """The hands' indexes, from the best hand down. Equal hands stay in their order."""
        return np.argsort(self.strength_numbers.max() - self.strength_numbers, stable=True)

    def descriptions(self, rows: Array | slice) -> list[str]:
        """Returns what each of these hands holds, such as `pair of aces`."""
        return cast(list[str], self._description_of_group.take(self._group_of_row[rows]).tolist())

    @cached_property
    def _description_of_group(self) -> Array:
        """Each group's description, which follows from its shape unless the game has points."""
        hands = self._hand_of_group
        keys = [id(hand if self._game.scoring else best_shape_of(hand)) for hand in hands]
        hand_of_key = dict(zip(keys, hands, strict=True))
        text_of_key = {key: str(hand) for key, hand in hand_of_key.items()}
        return np.array([text_of_key[key] for key in keys], object)

    def cards_as_text(self, rows: Array) -> list[str]:
        """Returns the cards of each of these hands, as a user would type them."""
        texts = []
        for some_rows in sliced(cast(Any, rows), _ROWS_AT_ONCE):
            texts += self._write_rows(self._cards.take(some_rows, axis=0))
        return texts

    def best_as_text(self, rows: Array) -> list[str]:
        """Returns the cards that play in each of these hands, as a user would type them."""
        if not self.is_by_ranks:
            by_group = np.array([" ".join(hand.best) for hand in self._hand_of_group], object)
            return list(by_group[self._group_of_row[rows]])
        texts = []
        for some_rows in sliced(cast(Any, rows), _ROWS_AT_ONCE):
            texts += self._write_rows(self._best_cards(some_rows))
        return texts

    def column_slices(self, json_of_hand: Callable[[int], dict[str, Any]]) -> Iterator[ColumnSlice]:
        """Yields the JSON of every hand. It needs `is_by_ranks`.

        `json_of_hand` takes a hand's index, and is called only once for each distinct strength. So
        the JSON of equally strong hands may differ only in `cards` and `best`.
        """
        deck = self._game.deck
        _, first_rows = np.unique(self.strength_numbers, return_index=True)
        typical = [json_of_hand(row) for row in first_rows.tolist()]
        by_strength = {
            key: np.fromiter((hand[key] for hand in typical), object) for key in typical[0]
        }
        spellings = np.array([deck.spellings.get(card) for card in range(deck.card_codes)], object)
        for start in range(0, len(self), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            strengths = self.strength_numbers[rows]
            columns = {key: values[strengths].tolist() for key, values in by_strength.items()}
            for key, cards in ("cards", self._cards[rows]), ("best", self._best_cards(rows)):
                columns[key] = list(zip(*spellings[cards.T].tolist(), strict=True))
            yield columns

    def _best_cards(self, rows: Array | slice) -> Array:
        """Returns the cards that play, by hand and place."""
        places = self._best_places_of_group.take(self._group_of_row[rows], axis=0)
        return np.take_along_axis(self._sorted_by_rank(rows), places, axis=1)

    @cached_property
    def _best_places_of_group(self) -> Array:
        """For each group, where its best cards are in any of its hands that is sorted by rank."""
        codes = self._game.deck.codes
        best = [[codes[card] for card in hand.best] for hand in self._hand_of_group]
        sorted_cards = self._sorted_by_rank(self._first_rows)
        # The axes are the group, the best card, and the place in the sorted hand.
        is_there = sorted_cards[:, None] == np.array(best, np.uint8)[:, :, None]
        return np.asarray(is_there.argmax(axis=2), np.uint8)

    def _sorted_by_rank(self, rows: Array | slice) -> Array:
        """Returns the cards by hand and place, sorted by rank. Equal ranks keep their order."""
        cards = np.ascontiguousarray(self._cards[rows].T, np.uint32)
        places = np.arange(len(cards), dtype=np.uint32)[:, None]
        # A key's three bytes are the rank, the place and the card. The lowest is kept afterwards.
        keys = self._game.deck.rank_of(cards) << 16 | places << 8 | cards
        return np.array([key.astype(np.uint8) for key in sorted_rows(keys)]).T

    def _write_rows(self, cards: Array) -> list[str]:
        """Does `Deck.write` for each row of cards.

        If every card's spelling is ASCII of one length, the rows are built as one array of bytes,
        which is many times quicker.
        """
        deck = self._game.deck
        spellings = list(deck.codes)
        if len(set(map(len, spellings))) > 1 or not "".join(spellings).isascii():
            return list(map(deck.write, cards.tolist()))
        separator = " " if deck.suits else ""
        cells = [deck.spellings.get(card, "") + separator for card in range(deck.card_codes)]
        letters = np.array(cells, "S")[cards].view(np.uint8)
        line_length = letters.shape[1] - len(separator)
        line_ends = np.full((len(cards), 1), ord("\n"), np.uint8)
        lines = np.hstack([letters[:, :line_length], line_ends])
        return lines.tobytes().decode().splitlines()


def _may_go_by_ranks(game: Game) -> bool:
    """Whether nothing in a game's make-up stops hands with the same ranks from being alike."""
    deck = game.deck
    if deck.wild or deck.has_copies or not deck.suits:
        return False
    return game.plays_any and not (game.ordered or game.scoring)
