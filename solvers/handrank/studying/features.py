"""This module finds the *features* of combos on a board: top pairs, sets, draws and the like.

A combo may have several. On `Jh 9h 4c`, `Ah Jd` has top pair, and `Qh Th` has two draws:

>>> seat = handrank.study("holdem", ["QhTh", "AsAd"], "Jh 9h 4c").hands[0]
>>> [feature for feature, count in seat.feature_counts.items() if count]
['flush draw', 'open-ended']

Pairs and sets come from the combo's *made hand*, which ignores a pair that lies on the board (see
`made_hands.py`). Draws come from its *natural* cards, those that aren't wild. A draw must use as
many of the combo's cards as the game requires, so in Omaha one heart is not a flush draw, even with
three on the board. docs/study.md defines each feature.

`game.size` is how many cards make a straight or a flush, and `game.board` is a full board's size.

All the combos are handled at once. `combos` is an array of cards with a column for each combo, and
each feature is a boolean array with an item for each.
"""

from typing import NamedTuple

import numpy as np

from handrank.deals import FLOP_SIZE
from handrank.lookup.multisets import Array
from handrank.rules.choices import choices_in
from handrank.rules.game import Game
from handrank.rules.wilds import natural_values
from handrank.studying.made_hands import LONE_PAIR, LONE_TRIPS, MadeHands, straights_and_flushes_in

TOP_PAIR = "top pair"
OVERPAIR = "overpair"
_OUTS_OF_A_WRAP = 9
_NOT_NATURAL = -1
"""The rank and the suit that a wild card is given, so that it matches none."""


def features_of(
    game: Game, combos: Array, board: list[int], made_hands: MadeHands
) -> dict[str, Array]:
    """Returns which combos have each feature, by the feature's name.

    A game that ignores flushes or straights has no features for the draws to them.
    """
    cards = _natural_cards(game, combos, board)
    has_straights, has_flushes = straights_and_flushes_in(game)
    draws: dict[str, Array] = {}
    if has_flushes:
        draws |= _flush_draws(game, cards)
    if has_straights:
        draws |= _straight_draws(game, cards)
    if len(board) == game.board:  # There is nothing left to draw.
        draws = dict.fromkeys(draws, cards.no_combos())
    return _pairs_and_sets(game, board, made_hands) | draws


def _pairs_and_sets(game: Game, board: list[int], made_hands: MadeHands) -> dict[str, Array]:
    """Returns which combos have each kind of pair, or a set. No combo has two of these features."""
    values = natural_values(game.deck, game.deck.symbols_of(board))
    top = max(values, default=0)
    second = max((value for value in values if value != top), default=0)
    # Trips are a set only if the board has just one of the three cards.
    unpaired_values = [value for value in values if values.count(value) == 1]

    has_pair = made_hands.kinds == LONE_PAIR
    has_trips = made_hands.kinds == LONE_TRIPS
    ranks = made_hands.ranks
    return {
        OVERPAIR: has_pair & (ranks > top),
        TOP_PAIR: has_pair & (ranks == top),
        "second pair": has_pair & (ranks == second),
        "weak pair": has_pair & (ranks < top) & (ranks != second),
        "set": has_trips & np.isin(ranks, unpaired_values),
    }


class _NaturalCards(NamedTuple):
    """The ranks and suits of some combos and a board. A rank is an index into `Deck.ranks`."""

    ranks: Array
    """A row for each card of a combo, and a column for each combo. A wild card's is -1."""
    suits: Array
    """The suits' codes, laid out as `ranks` is."""
    board_ranks: list[int]
    """The ranks of the board's cards, leaving out any that are wild."""
    board_suits: list[int]
    board_size: int
    """How many of the board's cards are dealt, wild ones included."""
    playable_counts: list[int]
    """How many of its own cards a combo may play: `[0, 1, 2]` in hold'em, and `[2]` in Omaha."""

    def no_combos(self) -> Array:
        """Returns an array that is False for every combo."""
        return np.zeros(self.ranks.shape[1], bool)


def _natural_cards(game: Game, combos: Array, board: list[int]) -> _NaturalCards:
    """Splits the cards of the combos and of the board into ranks and suits."""
    deck = game.deck
    rank_of = np.full(deck.card_codes, _NOT_NATURAL, np.int8)
    suit_of = np.full(deck.card_codes, _NOT_NATURAL, np.int8)
    for card, spelling in deck.spellings.items():
        if card not in deck.wild:
            rank_of[card] = deck.ranks.index(spelling[0])
            suit_of[card] = deck.suit_of(card)
    natural_board = [card for card in board if card not in deck.wild]
    return _NaturalCards(
        ranks=rank_of.take(combos),
        suits=suit_of.take(combos),
        board_ranks=rank_of[natural_board].tolist(),
        board_suits=suit_of[natural_board].tolist(),
        board_size=len(board),
        playable_counts=choices_in(game, len(combos), game.board).from_hand,
    )


def _flush_draws(game: Game, cards: _NaturalCards) -> dict[str, Array]:
    """Returns which combos have each kind of flush draw. A combo with a flush has none of them.

    For each suit, and each number of its cards that a combo might play, it counts how many more
    cards of that suit the board must bring.
    """
    has_flush = cards.no_combos()
    has_draw = cards.no_combos()
    has_nut_draw = cards.no_combos()
    has_backdoor = cards.no_combos()
    allows_backdoor = cards.board_size == FLOP_SIZE and game.board >= FLOP_SIZE + 2

    for suit in range(game.deck.suit_codes):
        is_of_suit = cards.suits == suit
        held = is_of_suit.sum(axis=0)
        holds_nut_card = (is_of_suit & (cards.ranks == _nut_rank(game, cards, suit))).any(axis=0)
        for played in cards.playable_counts:
            needed = game.size - played - cards.board_suits.count(suit)
            if needed <= 0:
                has_flush |= held >= played
            elif needed == 1 and played > 0:  # Four of a suit on the board alone are not a draw.
                has_draw |= held >= played
                has_nut_draw |= (held >= played) & holds_nut_card
            elif needed == 2 and played == 2 and allows_backdoor:
                # A backdoor draw needs both the turn and the river, and must use two own cards.
                has_backdoor |= held >= played
    return {
        "flush draw": has_draw & ~has_flush,
        "nut flush draw": has_nut_draw & ~has_flush,
        "backdoor flush draw": has_backdoor & ~has_flush,
    }


def _nut_rank(game: Game, cards: _NaturalCards, suit: int) -> int:
    """Returns the rank that makes a suit's nut flush draw: its highest that is not on the board."""
    board = zip(cards.board_ranks, cards.board_suits, strict=True)
    on_board = {rank for rank, board_suit in board if board_suit == suit}
    return max(set(range(len(game.deck.ranks))) - on_board, default=_NOT_NATURAL)


def _straight_draws(game: Game, cards: _NaturalCards) -> dict[str, Array]:
    """Returns which combos have each kind of straight draw, by adding each rank to the board."""
    deck = game.deck
    finder = _StraightFinder(game, cards)
    board_mask = sum(1 << rank for rank in set(cards.board_ranks))
    cards_per_rank = len(deck.suits) * deck.decks

    completing_ranks = np.zeros(cards.ranks.shape[1], int)
    outs = np.zeros(cards.ranks.shape[1], int)
    for rank in range(len(deck.ranks)):
        completes = finder.has_straight(board_mask | (1 << rank))
        dealt_count = (cards.ranks == rank).sum(axis=0) + cards.board_ranks.count(rank)
        completing_ranks += completes
        outs += completes * (cards_per_rank - dealt_count)

    lacks_straight = ~finder.has_straight(board_mask)
    return {
        "open-ended": lacks_straight & (completing_ranks > 1),  # This includes a double gutshot.
        "gutshot": lacks_straight & (completing_ranks == 1),
        "wrap": lacks_straight & (outs >= _OUTS_OF_A_WRAP),
    }


class _StraightFinder:
    """Tells which combos make a straight with a board.

    A *mask* is a set of ranks, as an integer with a bit for each. Bit 0 is the deuce, so the
    straight 3-4-5-6-7 is `0b111110`. A board of 3-4-5 is `0b001110`, and leaves `0b110000` of that
    straight for a combo to supply.
    """

    def __init__(self, game: Game, cards: _NaturalCards) -> None:
        self._cards = cards
        self._straights = _straight_masks(game)
        # Each rank goes one bit too high at first, so that the last shift drops a wild card's -1.
        bits = 1 << (cards.ranks.astype(np.int32) + 1)
        self._combo_masks = np.bitwise_or.reduce(bits) >> 1

    def has_straight(self, board_mask: int) -> Array:
        """Returns which combos have a straight, and one that beats any on the board itself."""
        playable_counts = self._cards.playable_counts
        has_straight = self._cards.no_combos()
        for straight in self._straights:
            missing = straight & ~board_mask
            if not missing and 0 in playable_counts:
                # Anyone can play this straight, so the lower ones found so far are worth nothing.
                has_straight = self._cards.no_combos()
            elif missing.bit_count() <= playable_counts[-1]:
                has_straight |= self._completes(straight, missing)
        return has_straight

    def _completes(self, straight: int, missing: int) -> Array:
        """Returns which combos can play a straight, of which the board lacks `missing` ranks."""
        completes: Array = (self._combo_masks & missing) == missing
        needed = missing.bit_count()
        if needed not in self._cards.playable_counts:
            # As in Omaha, the combo must play more of its cards, and those must be in the straight.
            played = min(count for count in self._cards.playable_counts if count > needed)
            completes &= np.bitwise_count(self._combo_masks & straight) >= played
        return completes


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
