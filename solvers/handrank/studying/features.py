"""What players look for in a seat, on a board with cards to come: top pairs, sets and draws.

These are facts about the natural cards. The rule says only how many of a seat's cards may play.
"""

from collections.abc import Iterator

import numpy as np

from handrank.cards.deck import Cards
from handrank.lookup.multisets import Array
from handrank.rules.choices import choices_in
from handrank.rules.game import Game


def features_of(game: Game, hands: Array, board: Cards) -> dict[str, Array]:
    """Returns whether each column of `hands` has each feature."""
    seat = _Seat(game, hands, board)
    has_flush, flush_draw = seat.flushes()
    has_straight, ranks_to_straight = seat.straights()
    names = " ".join(category.name for category in game.ladder)
    is_made = (has_flush & ("flush" in names)) | (has_straight & ("straight" in names))
    found = {name: holds & ~is_made for name, holds in seat.pairs()}
    if "flush" in names:
        found["flush draw"] = flush_draw
    if "straight" in names:
        found["open-ended"] = ~has_straight & (ranks_to_straight > 1)
        found["gutshot"] = ~has_straight & (ranks_to_straight == 1)
    return found


class _Seat:
    """Here a rank is its place in the deck's order, and a set of ranks has a bit for each."""

    def __init__(self, game: Game, hands: Array, board: Cards) -> None:
        deck, self._game = game.deck, game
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

    def pairs(self) -> Iterator[tuple[str, Array]]:
        """A hand has at most one of these, and none if it makes more of the board than that."""
        board, top = self._board_ranks, max(self._board_ranks, default=-1)
        held = (self._ranks == np.arange(len(self._game.deck.ranks))[:, None, None]).sum(axis=1)
        matched = held[list(set(board))]
        has_overpair = held[top + 1 :].max(axis=0, initial=0) > 1
        most = max(map(board.count, board), default=0)
        yield "overpair", has_overpair & (matched.sum(axis=0) == 0) & (most < 3)
        is_top = (held[top] == 1) & (matched.sum(axis=0) == 1) & (board.count(top) == 1)
        yield "top pair", is_top & ~has_overpair & (most < 3)
        yield "set", (matched.max(axis=0, initial=0) > 1) & (most == 1)

    def flushes(self) -> tuple[Array, Array]:
        """Returns whether it has a flush; and if not, whether one more card could give it one."""
        made, drawn = self._none, self._none
        for suit in range(self._game.deck.suit_codes):
            for used in self._used:
                lacking = self._game.size - used - self._board_suits.count(suit)
                if lacking <= 0:
                    made = made | ((self._suits == suit).sum(axis=0) >= used)
                elif lacking == 1 and used:
                    drawn = drawn | ((self._suits == suit).sum(axis=0) >= used)
        return made, drawn & ~made

    def straights(self) -> tuple[Array, Array]:
        """Returns whether it has a straight, and how many ranks would give it one.

        One that is no better than the board's own straight doesn't count.
        """
        game, count = self._game, len(self._game.deck.ranks)
        runs = [((1 << game.size) - 1) << low for low in range(count - game.size + 1)]
        if game.wheel and game.deck.ranks.endswith("A") and runs:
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

        return has_straight(board), np.sum([has_straight(board | 1 << r) for r in range(count)], 0)
