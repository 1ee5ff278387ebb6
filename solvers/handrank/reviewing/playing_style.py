"""This module finds where each player sat in a hand, and how they played before the flop.

A hand's *entrants* are the players who were dealt in. These figures are only for a game with blinds
and a board.
"""

from dataclasses import dataclass
from functools import cache

from handrank.reading.histories.played_hand import CALL, CHECK, FOLD, POST, Entrant, PlayedHand
from handrank.reading.positions import position_names

Positions = tuple[str | None, ...]


@dataclass(slots=True)
class PreflopCounts:
    """In how many hands a player did each thing before the flop."""

    acted: int = 0
    """Posting a blind doesn't count as acting."""
    entered: int = 0
    """The hands in which they called, bet or raised."""
    raised: int = 0
    faced_one_raise: int = 0
    three_bets: int = 0


def count_preflop(hand: PlayedHand, counts_by_player: dict[Entrant, PreflopCounts]) -> None:
    """Adds one hand to the counts of those of its players who have any."""
    acted = set()
    entered = set()
    raised = set()
    faced_one_raise = set()
    three_bettor = None
    raises = 0
    for cards_seen, player, kind, _, _ in hand.actions:
        if cards_seen:
            break
        if kind == POST:
            continue
        acted.add(player)
        if raises == 1:
            faced_one_raise.add(player)
        if kind not in (FOLD, CHECK):
            entered.add(player)
            if kind != CALL:
                raised.add(player)
                raises += 1
                three_bettor = player if raises == 2 else three_bettor
    for player in acted:
        if counts := counts_by_player.get(player):
            counts.acted += 1
            counts.entered += player in entered
            counts.raised += player in raised
            counts.faced_one_raise += player in faced_one_raise
            counts.three_bets += player is three_bettor


def positions_in(hand: PlayedHand) -> Positions:
    """Returns each entrant's position, such as `BTN`, or None if the hand doesn't show it."""
    entrants = hand.entrants
    missing: tuple[str, ...]
    seating = entrants
    if hand.seating:
        seating = [player for player in hand.seating if player.is_dealt_in]
    if hand.in_big_blind:
        last_to_act = hand.in_big_blind
        has_small_blind = hand.in_small_blind or len(entrants) == 2
        missing = () if has_small_blind else ("SB",)
    elif hand.on_button and hand.on_button in entrants:
        last_to_act = hand.on_button
        missing = ("SB", "BB")
    else:
        return (None,) * len(entrants)
    positions = _positions_round_the_table(len(seating), seating.index(last_to_act), missing)
    if seating is entrants:
        return positions
    return tuple(positions[seating.index(player)] for player in entrants)


@cache  # Hands then share their tuples, which saves memory too.
def _positions_round_the_table(
    players: int, last_to_act: int, missing: tuple[str, ...]
) -> Positions:
    """Returns the positions by seat, where no one has those that are `missing`.

    >>> _positions_round_the_table(4, last_to_act=1, missing=("SB",))
    ('BTN', 'BB', 'HJ', 'CO')
    """
    names = [name for name in position_names(players + len(missing)) if name not in missing]
    return tuple(names[(seat - last_to_act - 1) % players] for seat in range(players))
