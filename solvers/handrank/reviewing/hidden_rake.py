"""This module notices a rake that a history doesn't state, from the stacks in the next hand.

Some files have the whole pot collected, although the room took a rake. Say that Ann starts a hand
with 100, and the file says that she wins 20. If she starts the next hand at that poker table with
119, then 1 went in rake, and the user is told that the file's nets are too high.

A player's *net* is what they won less what they put in. A hand's *entrants* are the players who
were dealt in. Its `unit` is a currency, play money, or a tournament's `chips`. PHH is a format that
doesn't state who collected, though it may have results from which `claimed_payouts` are worked out.
"""

from handrank.feedback import note
from handrank.reading.histories.history_files import FoundHand
from handrank.reading.histories.played_hand import MOST_UNSTATED_RAKE, ZERO, PlayedHand, iso_time

_MAX_POKER_TABLES = 1000
"""How many poker tables' last hands are remembered. The limit keeps the memory from growing."""


class HiddenRakeDetector:
    """A watch on the hands of a review, which gives a file at most one note of a hidden rake."""

    def __init__(self) -> None:
        self._last_by_table: dict[str, tuple[FoundHand, PlayedHand]] = {}
        """The last hand at each poker table, with where it was found."""
        self._noted_files: set[str] = set()

    def watch(self, source: FoundHand, hand: PlayedHand) -> None:
        """Tells the user if a hand, or the last one at its poker table, had a hidden rake.

        `source` says where the hand was found.
        """
        # A tournament's pots have no rake. But in PHH, `chips` may just mean that no unit is given.
        is_tournament = hand.states_payouts and hand.unit == "chips"
        if is_tournament or hand.is_anonymous or source.file in self._noted_files:
            return
        last = self._last_by_table.get(hand.table)
        if len(self._last_by_table) > _MAX_POKER_TABLES:
            self._last_by_table.clear()
        self._last_by_table[hand.table] = (source, hand)
        if last is None:
            return
        last_source, last_hand = last
        if _shows_rake(last_hand, hand) and iso_time(last_hand.time) <= iso_time(hand.time):
            self._note_rake(last_source)
        elif _shows_rake(hand, last_hand) and iso_time(hand.time) < iso_time(last_hand.time):
            self._note_rake(source)  # Some files have the newest hand first.

    def _note_rake(self, source: FoundHand) -> None:
        """Tells the user of a hidden rake in the hand at `source`, and stops watching its file."""
        self._noted_files.add(source.file)
        note(
            f"{source.file}, line {source.line}: the winner's next stack shows a rake that the"
            " file doesn't give, so the winnings shown are before the rake"
        )


def _shows_rake(hand: PlayedHand, following: PlayedHand) -> bool:
    """Whether the stacks in the `following` hand show that a rake was taken from this one.

    They do if its winners, and nobody else, have a little less than the history says.
    """
    if hand.rake or hand.claimed_payouts or hand.unit != following.unit:
        return False  # The history accounts for the rake, or the stacks can't be compared.
    next_stacks = {entrant.name: entrant.stack for entrant in following.entrants}
    shortfall = ZERO  # How much less the winners have than the history implies.
    surplus = ZERO  # How much more any players have.
    for entrant in hand.entrants:
        next_stack = next_stacks.get(entrant.name)
        if next_stack is None and hand.is_rake_stated:
            # A stated rake is doubted only if the same players go on. In a fast-fold game they
            # don't, and one player may have several stacks under one poker table's name.
            return False
        if next_stack is None or next_stack == entrant.stack:
            continue  # The player left, or has an unchanged stack, as where stacks are reset.
        unexplained = next_stack - entrant.stack - entrant.net
        if unexplained >= 0:
            surplus += unexplained
        elif entrant.collected:
            shortfall -= unexplained
        else:
            return False  # A rake is never taken from a loser.
    if not 0 < shortfall <= hand.pot * MOST_UNSTATED_RAKE:
        return False  # Nothing is missing, or too much to be a rake.
    # A surplus suggests that the winner lost the shortfall to another player, in a missing hand.
    # But a larger surplus in a cash game is taken for chips that someone bought.
    is_top_up = surplus > shortfall and hand.unit != "chips"
    return not surplus or is_top_up
