"""This module finds the facts about combos on a board from which players' words are made.

The facts are a combo's made hand, how its pair stands to the board, and its draws. `vocabulary.py`
turns them into *features* such as `top pair`. A combo may have several. On `Jh 9h 4c`:

>>> seat = handrank.study("holdem", ["QhTh", "AsAd"], "Jh 9h 4c").hands[0]
>>> [feature for feature, count in seat.feature_counts.items() if count]
['flush draw', 'straight draw', 'open-ended']

Pairs and sets come from the combo's *made hand*, which ignores a pair that lies on the board (see
`made_hands.py`). Draws come from its *natural* cards, those that aren't wild. A draw must use as
many of the combo's cards as the game requires, so in Omaha one heart is not a flush draw, even with
three on the board.

`game.size` is how many cards make a straight or a flush, and `game.board` is a full board's size.

All the combos are handled at once, so each fact is an array with an item for each. A fact about the
board is one too, unless they are all on one board. It then has a single item, which broadcasts.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from handrank.deals import FLOP_SIZE
from handrank.lookup.multisets import Array
from handrank.rules.choices import choices_in
from handrank.rules.game import Game, kept_in_game
from handrank.studying.combos import CombosOnBoards, distinct
from handrank.studying.made_hands import LONE_PAIR, LONE_TRIPS, made_hands, with_plain_tiebreak

_NOT_NATURAL = -1
"""The rank and the suit that a wild card is given, so that it matches none."""


class FlushDraws(NamedTuple):
    """Which combos have each kind of flush draw. A combo with a flush has none of them."""

    any: Array
    nut: Array
    backdoor: Array


class StraightDraws(NamedTuple):
    """What would give each combo a straight. For a combo that has one, both counts are 0."""

    ranks: Array
    """How many ranks would."""
    outs: Array
    """How many cards of those ranks are neither the combo's nor on its board."""


class _NaturalCards(NamedTuple):
    """The ranks and suits of an array of cards. A rank is an index into `Deck.ranks`."""

    ranks: Array
    suits: Array

    @classmethod
    def of(cls, game: Game, cards: Array) -> "_NaturalCards":
        by_code = _natural_cards_by_code(game)
        return cls(by_code.ranks.take(cards), by_code.suits.take(cards))

    def rank_bits(self) -> Array:
        """Returns a bit for each card's rank, or 0 for a wild card. Bit 0 is the lowest rank."""
        # Each rank goes one bit too high at first, so that the last shift drops a wild card's -1.
        bits: Array = (1 << (self.ranks.astype(np.int32) + 1)) >> 1
        return bits

    def rank_masks(self) -> Array:
        """Returns each column's set of ranks as a *mask* of those bits. 3-4-5 is `0b1110`."""
        masks: Array = np.bitwise_or.reduce(self.rank_bits())
        return masks


@kept_in_game
def _natural_cards_by_code(game: Game) -> _NaturalCards:
    """Returns the rank and the suit for each card's code."""
    deck = game.deck
    rank_of = np.full(deck.card_codes, _NOT_NATURAL, np.int8)
    suit_of = np.full(deck.card_codes, _NOT_NATURAL, np.int8)
    for card, spelling in deck.spellings.items():
        if card not in deck.wild:
            rank_of[card] = deck.ranks.index(spelling[0])
            suit_of[card] = deck.suit_of(card)
    return _NaturalCards(rank_of, suit_of)


@kept_in_game
def _mask_of_natural_ranks(game: Game) -> int:
    """Returns the mask of the deck's ranks that aren't wild."""
    ranks = set(_natural_cards_by_code(game).ranks.tolist()) - {_NOT_NATURAL}
    return sum(1 << rank for rank in ranks)


class ComboFacts:
    """What some combos have on their boards. A fact is worked out when it is first read."""

    def __init__(self, game: Game, dealt: CombosOnBoards) -> None:
        self.game = with_plain_tiebreak(game)  # `made_hands` requires this form of the game.
        self.made = made_hands(self.game, dealt)
        self._board_of_combo = dealt.board_of_combo
        self._own = _NaturalCards.of(game, dealt.combos)
        self._boards = _NaturalCards.of(game, dealt.boards)
        self._cards_to_come = game.board - len(dealt.boards)
        self._is_flop = len(dealt.boards) == FLOP_SIZE
        # How many of its own cards a combo may play: `[0, 1, 2]` in hold'em, and `[2]` in Omaha.
        self._playable_counts = choices_in(game, len(dealt.combos), game.board).from_hand

    def none(self) -> Array:
        """Returns an array that is False for every combo."""
        return np.zeros(len(self.made.kinds), bool)

    def _by_combo(self, by_board: Array) -> Array:
        """Turns an array whose last axis is the board into one whose last axis is the combo."""
        return by_board.take(self._board_of_combo, axis=-1)

    # Pairs and high cards

    @cached_property
    def has_pair(self) -> Array:
        """Whether the made hand is one pair, and no more."""
        has_pair: Array = self.made.kinds == LONE_PAIR
        return has_pair

    @cached_property
    def made_rank(self) -> Array:
        """The rank of a lone pair or of lone trips."""
        return self.made.ranks - self.game.deck.lowest  # Values rise by one through the ranks.

    @cached_property
    def top_rank(self) -> Array:
        """The board's highest rank."""
        return self._by_combo(self._boards.ranks.max(axis=0))

    @cached_property
    def second_rank(self) -> Array:
        """The board's second highest rank, or -1 if it has only one."""
        ranks = self._boards.ranks
        below_top = np.where(ranks == ranks.max(axis=0), _NOT_NATURAL, ranks)
        return self._by_combo(below_top.max(axis=0))

    @cached_property
    def has_set(self) -> Array:
        """Whether the made hand is trips, of which the board has just one card."""
        on_board = (self._by_combo(self._boards.ranks) == self.made_rank).sum(axis=0, dtype=np.int8)
        has_set: Array = (self.made.kinds == LONE_TRIPS) & (on_board == 1)
        return has_set

    @cached_property
    def has_top_kicker(self) -> Array:
        """Whether the combo holds the highest rank that is not on the board."""
        kicker = self._by_combo(self._highest_rank_missing(self._boards.rank_masks()))
        has_kicker: Array = (self._own.ranks == kicker).any(axis=0)
        return has_kicker

    @cached_property
    def is_above_board(self) -> Array:
        """Whether every card of the combo is higher than every card of the board."""
        is_above: Array = self._own.ranks.min(axis=0) > self.top_rank
        return is_above

    def _highest_rank_missing(self, masks: Array) -> Array:
        """Returns, for each mask, the deck's highest natural rank that it lacks."""
        _, bit_length = np.frexp(_mask_of_natural_ranks(self.game) & ~masks)
        ranks: Array = (bit_length - 1).astype(np.int8)
        return ranks

    # Draws

    @cached_property
    def flush_draws(self) -> FlushDraws:
        """The combos' flush draws.

        For each suit, and each number of its cards that a combo might play, this counts how many
        more cards of that suit the board must bring.
        """
        if not self._cards_to_come:
            return FlushDraws(self.none(), self.none(), self.none())
        # The first axis of all these arrays is the suit.
        suits = np.arange(self.game.deck.suit_codes, dtype=np.int8)[:, None, None]
        own_is_of_suit = self._own.suits == suits
        board_is_of_suit = self._boards.suits == suits
        held = own_is_of_suit.sum(axis=1, dtype=np.int8)
        on_board = self._by_combo(board_is_of_suit.sum(axis=1, dtype=np.int8))
        ranks_on_board = np.bitwise_or.reduce(self._boards.rank_bits() * board_is_of_suit, axis=1)
        nut_ranks = self._by_combo(self._highest_rank_missing(ranks_on_board))
        holds_nut_card = (own_is_of_suit & (self._own.ranks == nut_ranks[:, None])).any(axis=1)

        is_flush, is_draw, is_backdoor = np.zeros((3, *held.shape), bool)
        # A backdoor draw needs both the turn and the river, and must use two of the combo's cards.
        allows_backdoor = self._is_flop and self._cards_to_come >= 2
        for played in self._playable_counts:
            can_play = held >= played
            needed = self.game.size - played - on_board
            is_flush |= can_play & (needed <= 0)
            if played > 0:  # Four of a suit on the board alone are not a draw.
                is_draw |= can_play & (needed == 1)
            if played == 2 and allows_backdoor:
                is_backdoor |= can_play & (needed == 2)

        lacks_flush = ~is_flush.any(axis=0)
        return FlushDraws(
            any=lacks_flush & is_draw.any(axis=0),
            nut=lacks_flush & (is_draw & holds_nut_card).any(axis=0),
            backdoor=lacks_flush & is_backdoor.any(axis=0),
        )

    @cached_property
    def straight_draws(self) -> StraightDraws:
        """The combos' straight draws."""
        if not self._cards_to_come:
            return StraightDraws(self.none().astype(int), self.none().astype(int))
        completing = self._completing_ranks()
        rank_count = np.bitwise_count(completing).astype(np.int16)
        outs = rank_count * len(self.game.deck.suits) * self.game.deck.decks
        for ranks in *self._own.ranks, *self._by_combo(self._boards.ranks):
            # As in `rank_bits`, the extra shift makes a wild card's -1 pick a bit that is 0.
            outs -= ((completing << 1) >> (ranks + 1)) & 1
        return StraightDraws(rank_count, outs)

    def _completing_ranks(self) -> Array:
        """Returns a mask, for each combo that has no straight, of the ranks that would make one.

        Suits don't matter here, so each distinct set of the combos' ranks is tried just once, on
        each distinct set of the boards' ranks, with each rank added to that.
        """
        own_masks = self._own.rank_masks()
        board_masks = self._boards.rank_masks()
        own_examples, own_numbers = distinct(own_masks)
        board_examples, board_numbers = distinct(board_masks)
        own = own_masks[own_examples]
        boards = board_masks[board_examples, None]

        # These arrays' axes are the added rank, the board and the combo. The first adds no rank.
        bits = [1 << rank for rank in range(len(self.game.deck.ranks))]
        added = np.array([0, *bits], np.int32)[:, None, None]
        has_straight = self._has_straight(own, boards | added)
        completing = (has_straight * added).sum(axis=0, dtype=np.int32)
        completing[has_straight[0]] = 0
        by_combo: Array = completing[self._by_combo(board_numbers), own_numbers]
        return by_combo

    def _has_straight(self, own: Array, boards: Array) -> Array:
        """Returns which masks of combos make a straight with which masks of boards.

        The straight must beat any that is on the board itself. A board of 3-4-5 is `0b001110`, so
        it leaves `0b110000` of the straight 3-4-5-6-7 for a combo to supply.
        """
        # A combo that supplies fewer cards than it must play, as in Omaha, plays more than those,
        # and they must be in the straight too. No combo can play `too_many`.
        too_many = self.game.size + 1
        played_if_missing = np.array(
            [
                min(
                    (count for count in self._playable_counts if count >= missing), default=too_many
                )
                for missing in range(too_many)
            ],
            np.uint8,
        )
        straights = np.array(_straight_masks(self.game), np.int32)[:, None, None, None]
        missing_by_straight = straights & ~boards
        played_by_straight = played_if_missing.take(np.bitwise_count(missing_by_straight))
        held_by_straight = np.bitwise_count(own & straights)

        has_straight = np.zeros(np.broadcast_shapes(own.shape, boards.shape), bool)
        for missing, played, held in zip(
            missing_by_straight, played_by_straight, held_by_straight, strict=True
        ):
            has_straight |= ((own & missing) == missing) & (held >= played)
            # If anyone can play this straight, neither it nor the lower ones count.
            has_straight &= played > 0
        return has_straight


def _straight_masks(game: Game) -> list[int]:
    """Returns each straight of a game as a set of bits, one for each rank. The lowest is first."""
    rank_count = len(game.deck.ranks)
    lowest = (1 << game.size) - 1
    straights = [lowest << shift for shift in range(rank_count - game.size + 1)]
    # In the *wheel*, A-2-3-4-5, the top rank plays below the lowest ones.
    if straights and game.wheel and game.deck.has_high_ace:
        ace = 1 << (rank_count - 1)
        wheel = ace | (lowest >> 1)
        return [wheel, *straights]
    return straights
