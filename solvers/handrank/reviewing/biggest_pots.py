"""This module keeps a review's biggest pots, and writes the command that opens each."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from handrank.reading.histories.played_hand import PlayedHand
from handrank.reading.source import name_of_file
from handrank.reviewing.hand_log import LoggedHand
from handrank.rules.game import Game
from handrank.showing.blocks import NextCommand

LINE_PREFIX = "line:"
"""What starts an ID that picks a hand by the line on which it starts, as in `line:50`."""

_MOST_POTS = 5


class BigPot(NamedTuple):
    size: float
    hand: LoggedHand
    player: int
    """The index of the chosen player, or if none was chosen, of the one who collected most."""
    has_streets: bool
    """Whether the hand can be opened, which takes a game with a board."""


class BiggestPots:
    """The few biggest pots so far, in each unit such as `USD`."""

    def __init__(self, chosen_name: str | None) -> None:
        """With a `chosen_name`, only the pots that this player played for count."""
        self._chosen_name = chosen_name
        self.by_unit: dict[str, list[BigPot]] = defaultdict(list)

    def add(self, game: Game, hand: PlayedHand, logged: LoggedHand) -> None:
        kept = self.by_unit[hand.unit]
        size = float(hand.pot)
        if len(kept) == _MOST_POTS and size <= kept[-1].size:
            return
        if self._chosen_name is None:
            player = max(range(len(hand.entrants)), key=lambda seat: hand.entrants[seat].collected)
        else:
            player = logged.names.index(self._chosen_name)
            entrant = hand.entrants[player]
            if entrant.has_folded and entrant.stake <= hand.big_blind:
                return
        pot = BigPot(size, logged, player, has_streets=bool(game.board))
        kept[:] = nlargest(_MOST_POTS, [*kept, pot], key=lambda pot: pot.size)


def command_to_open(pot: BigPot, every_hand: Sequence[LoggedHand]) -> NextCommand | None:
    """Returns the `solve` command that shows a pot's hand, or None if none can."""
    hand = pot.hand
    if not pot.has_streets or hand.file == name_of_file("-"):
        return None
    namesakes = sum(other.id == hand.id and other.file == hand.file for other in every_hand)
    hand_id = hand.id if hand.id and namesakes == 1 else f"{LINE_PREFIX}{hand.line}"
    path = f"./{hand.file}" if hand.file.startswith("-") else hand.file
    return NextCommand(["review", path, "--hand", hand_id])
