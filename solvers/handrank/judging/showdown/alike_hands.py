"""Judging a long array of hands, by asking the rule about only one of each group of *alike* hands.

Hands with the same cards in the same order are always alike. In most games, so are hands with the
same ranks, if neither has enough cards of one suit for a flush. `As Ad Kc 9h 7s 4d 2c` and
`Ah Ac Kd 9s 7h 4c 2d` are both a pair of aces, and once they are sorted by rank, their best cards
are in the same positions. A million hands of seven cards fall into fewer than 80,000 such groups.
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
"""Text is made for this many hands at a time. More would take longer, and far more memory."""


class AlikeHands(Sequence[Hand]):
    """Many hands of one size, judged. A method that takes `rows` is given some hands' indexes."""

    def __init__(self, game: Game, cards: Array, board_size: int = 0) -> None:
        """Groups and judges the hands. `cards` has a row for each, which ends with the board.

        Grouping by ranks is tried first, if the game allows. If the rule turns out to read suits
        even in a hand with no flush, the hands are grouped again by their cards.
        """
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
        """Puts the hands in groups, and judges the first hand of each.

        A hand is grouped by its exact cards where `goes_by_cards` is true, and otherwise by its
        ranks.
        """
        cards = np.ascontiguousarray(self._cards.T)
        ranks = sorted_rows(self._game.deck.rank_of(cards))
        # A hand's key is one integer. It includes the flag, since a rank may equal a card's code.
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
        """Returns one hand, judged. In a group made by ranks, it is given its own suits back."""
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
        better = len(self) - as_weak_or_weaker
        place_of_strength = better + 1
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
        """Each group's description, which is made only once for all the groups that share it.

        A description follows from the *shape* of the best cards, an object that many hands share.
        In a game with points it doesn't, so each group has its own.
        """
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
        if not self.is_by_ranks:  # All the hands of a group then have the very same best cards.
            by_group = np.array([" ".join(hand.best) for hand in self._hand_of_group], object)
            return list(by_group[self._group_of_row[rows]])
        texts = []
        for some_rows in sliced(cast(Any, rows), _ROWS_AT_ONCE):
            texts += self._write_rows(self._best_cards(some_rows))
        return texts

    def column_slices(self, json_of_hand: Callable[[int], dict[str, Any]]) -> Iterator[ColumnSlice]:
        """Yields the JSON of every hand, some rows at a time, as a list of values for each key.

        It is far quicker than a record for each hand, and may be used only if `is_by_ranks`.
        `json_of_hand` takes a hand's index, and is called only once for each distinct strength. So
        the JSON of equally strong hands may differ only in `cards` and `best`.
        """
        deck = self._game.deck
        _, first_rows = np.unique(self.strength_numbers, return_index=True)
        examples = [json_of_hand(row) for row in first_rows.tolist()]
        by_strength = {
            key: np.fromiter((hand[key] for hand in examples), object) for key in examples[0]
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
        """Returns a row for each of these hands, with the cards that play."""
        positions = self._best_positions_of_group.take(self._group_of_row[rows], axis=0)
        return np.take_along_axis(self._sorted_by_rank(rows), positions, axis=1)

    @cached_property
    def _best_positions_of_group(self) -> Array:
        """For each group, where its best cards are in any of its hands that is sorted by rank."""
        codes = self._game.deck.codes
        best = [[codes[card] for card in hand.best] for hand in self._hand_of_group]
        sorted_cards = self._sorted_by_rank(self._first_rows)
        # The axes are the group, the best card, and the position in the sorted hand.
        is_there = sorted_cards[:, None] == np.array(best, np.uint8)[:, :, None]
        return np.asarray(is_there.argmax(axis=2), np.uint8)

    def _sorted_by_rank(self, rows: Array | slice) -> Array:
        """Returns a row for each of these hands, sorted by rank. Equal ranks keep their order."""
        cards = np.ascontiguousarray(self._cards[rows].T, np.uint32)
        positions = np.arange(len(cards), dtype=np.uint32)[:, None]
        # A key's three bytes are the rank, the position and the card. Once the keys are sorted,
        # converting them to `uint8` leaves just the card.
        keys = self._game.deck.rank_of(cards) << 16 | positions << 8 | cards
        return np.array([key.astype(np.uint8) for key in sorted_rows(keys)]).T

    def _write_rows(self, cards: Array) -> list[str]:
        """Returns each row of cards as text, such as `As Kd 7h`.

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
        line_length = letters.shape[1] - len(separator)  # No separator follows the last card.
        line_ends = np.full((len(cards), 1), ord("\n"), np.uint8)
        lines = np.hstack([letters[:, :line_length], line_ends])
        return lines.tobytes().decode().splitlines()


def _may_go_by_ranks(game: Game) -> bool:
    """Whether a game is simple enough for hands to be grouped by their ranks.

    It must have one deck with suits and no wild cards, let any of a hand's cards play, ignore their
    order, and have no points.
    """
    deck = game.deck
    if deck.wild or deck.has_copies or not deck.suits:
        return False
    return game.plays_any and not (game.ordered or game.scoring)
