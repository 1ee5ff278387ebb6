"""What players look for in a seat: top pairs, sets and draws.

The pairs are those of its best hand. The draws are facts about its natural cards, of which only as
many count as may play.
"""

from collections.abc import Iterator

import numpy as np

from handrank.cards.deck import Cards
from handrank.deals import FLOP_SIZE
from handrank.lookup.multisets import Array
from handrank.rules.choices import choices_in
from handrank.rules.game import Game
from handrank.rules.wilds import natural_values
from handrank.studying.made_hands import Made, runs_in

TOP_PAIR, OVERPAIR = "top pair", "overpair"
_OUTS_OF_A_WRAP = 9


def features_of(game: Game, hands: Array, board: Cards, made: Made) -> dict[str, Array]:
    """Returns whether each column of `hands` has each feature that the game's rule allows for."""
    seat, runs, found = _Seat(game, hands, board), runs_in(game), dict(_pairs(game, board, made))
    draws = [*(seat.flush_draws() if runs.flushes else ())]
    draws += seat.straight_draws() if runs.straights else ()
    return found | {name: has & (len(board) < game.board) for name, has in draws}


def _pairs(game: Game, board: Cards, made: Made) -> Iterator[tuple[str, Array]]:
    """A hand has at most one of these."""
    values = natural_values(game.deck, game.deck.symbols_of(board))
    top, second, *_ = *sorted(set(values), reverse=True), 0, 0
    is_pair, rank = made.groups == 2, made.rank
    yield OVERPAIR, is_pair & (rank > top)
    yield TOP_PAIR, is_pair & (rank == top)
    yield "second pair", is_pair & (rank == second)
    yield "weak pair", is_pair & (rank < top) & (rank != second)
    yield "set", (made.groups == 3) & np.isin(rank, [it for it in values if values.count(it) == 1])


class _Seat:
    """Here a rank is its place in the deck's order, and a set of ranks has a bit for each."""

    def __init__(self, game: Game, hands: Array, board: Cards) -> None:
        deck, self._game, self._board = game.deck, game, board
        ranks, suits = np.full((2, deck.card_codes), -1, np.int8)
        for card, text in deck.spellings.items():
            if card not in deck.wild:
                ranks[card], suits[card] = deck.ranks.index(text[0]), deck.suit_of(card)
        self._ranks, self._suits = ranks.take(hands), suits.take(hands)
        self._board_ranks, self._board_suits = (
            [each for each in table.take(board).tolist() if each >= 0] for table in (ranks, suits)
        )
        self._used = choices_in(game, len(hands), game.board).from_hand
        """How many of its own cards it may play."""
        self._none = np.zeros(hands.shape[1], bool)

    def flush_draws(self) -> Iterator[tuple[str, Array]]:
        size, made, drawn, nut, backdoor = self._game.size, *[self._none] * 4
        for suit in range(self._game.deck.suit_codes):
            held, shared = (self._suits == suit).sum(axis=0), self._board_suits.count(suit)
            has_nut = ((self._suits == suit) & (self._ranks == self._nut_rank(suit))).any(axis=0)
            for used in self._used:
                if (lacking := size - used - shared) <= 0:
                    made = made | (held >= used)
                elif lacking == 1 and used:
                    drawn, nut = drawn | (held >= used), nut | ((held >= used) & has_nut)
                elif lacking == used == 2 and len(self._board) == FLOP_SIZE < self._game.board - 1:
                    backdoor = backdoor | (held >= used)
        yield "flush draw", drawn & ~made
        yield "nut flush draw", nut & ~made
        yield "backdoor flush draw", backdoor & ~made

    def straight_draws(self) -> Iterator[tuple[str, Array]]:
        deck, (has_straight, by_rank) = self._game.deck, self._straights()
        ranks, outs = np.sum(by_rank, axis=0), np.zeros(len(has_straight), int)
        for rank, makes_one in enumerate(by_rank):
            seen = (self._ranks == rank).sum(axis=0) + self._board_ranks.count(rank)
            outs += makes_one * (len(deck.suits) * deck.decks - seen)
        yield "open-ended", ~has_straight & (ranks > 1)
        yield "gutshot", ~has_straight & (ranks == 1)
        yield "wrap", ~has_straight & (outs >= _OUTS_OF_A_WRAP)

    def _nut_rank(self, suit: int) -> int:
        """Returns the highest of a suit that isn't on the board."""
        shared = zip(self._board_ranks, self._board_suits, strict=True)
        gone = {rank for rank, other in shared if other == suit}
        return max(set(range(len(self._game.deck.ranks))) - gone, default=-1)

    def _straights(self) -> tuple[Array, list[Array]]:
        """Returns whether it has a straight; and for each rank, whether that would give it one.

        One that is no better than the board's own straight doesn't count.
        """
        game, count = self._game, len(self._game.deck.ranks)
        runs = [((1 << game.size) - 1) << low for low in range(count - game.size + 1)]
        if game.wheel and game.deck.has_high_ace and runs:
            runs.insert(0, runs[0] >> 1 | 1 << count - 1)
        own = np.bitwise_or.reduce(1 << self._ranks.astype(np.int32) + 1) >> 1
        board = sum(1 << rank for rank in set(self._board_ranks))

        def has_straight(shared: int) -> Array:
            found = self._none
            for run in runs:
                if not (lacking := run & ~shared) and 0 in self._used:
                    found = self._none
                elif (needed := lacking.bit_count()) <= self._used[-1]:
                    fits = own & lacking == lacking
                    if needed not in self._used:
                        fewest = next(used for used in self._used if used > needed)
                        fits &= np.bitwise_count(own & run) >= fewest
                    found = found | fits
            return found

        return has_straight(board), [has_straight(board | 1 << rank) for rank in range(count)]
