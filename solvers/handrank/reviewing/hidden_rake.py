"""Noticing a rake that a history doesn't state, from the stacks in the table's next hand."""

import re

from handrank.feedback import note
from handrank.reading.histories.history_files import FoundHand
from handrank.reading.histories.played_hand import MOST_UNSTATED_RAKE, ZERO, PlayedHand

_MOST_TABLES = 1000


class HiddenRake:
    """Compares each hand with the last one from its table, and gives a file at most one note."""

    def __init__(self) -> None:
        self._last_by_table: dict[str, tuple[FoundHand, PlayedHand]] = {}
        self._noted_files: set[str] = set()

    def watch(self, source: FoundHand, hand: PlayedHand) -> None:
        is_tournament = hand.is_paid and hand.unit == "chips"
        if is_tournament or source.file in self._noted_files:
            return
        last = self._last_by_table.get(hand.table)
        if len(self._last_by_table) > _MOST_TABLES:
            self._last_by_table.clear()
        self._last_by_table[hand.table] = source, hand
        if last is None:
            return
        last_source, last_hand = last
        if _shows_rake(last_hand, hand) and _moment(last_hand) <= _moment(hand):
            self._note(last_source)
        elif _shows_rake(hand, last_hand) and _moment(hand) < _moment(last_hand):
            self._note(source)  # Some files have the newest hand first.

    def _note(self, source: FoundHand) -> None:
        self._noted_files.add(source.file)
        note(
            f"{source.file}, line {source.line}: the winner's next stack shows a rake that the"
            " file doesn't give, so its nets are before the rake"
        )


def _shows_rake(hand: PlayedHand, following: PlayedHand) -> bool:
    """Whether the stacks in the `following` hand show that a rake was taken from this one.

    They do if its winners, and nobody else, have a little less than the history says.
    """
    if hand.rake or hand.claimed_payouts or hand.unit != following.unit:
        return False
    next_stacks = {player.name: player.stack for player in following.entrants}
    lost = ZERO
    gained = ZERO
    for player in hand.entrants:
        next_stack = next_stacks.get(player.name)
        if next_stack is None and hand.is_rake_stated:
            return False  # In fast-fold games, one player's several stacks share a table's name.
        if next_stack is None or next_stack == player.stack:
            continue  # They left, or their stack is the same in every hand.
        change = next_stack - player.stack - player.net
        if change >= 0:
            gained += change
        elif player.collected:
            lost -= change
        else:
            return False
    # What another player gained was lost in a hand that is missing, unless it is a top-up.
    is_top_up = gained > lost and hand.unit != "chips"
    return 0 < lost <= hand.pot * MOST_UNSTATED_RAKE and (is_top_up or not gained)


def _moment(hand: PlayedHand) -> list[str]:
    """Returns a hand's time in a form that sorts."""
    return [number.zfill(4) for number in re.findall("[0-9]+", hand.time)]
