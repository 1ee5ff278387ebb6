"""Lists the decisions of one hand of push or fold, and what each player has posted before them.

Each player acts once, in turn, and folds or goes all in. With three players:

    BTN first in
    SB  first in, or facing BTN
    BB  facing BTN, facing SB, or facing both

A *seat* is a player's number, from 0. A *group* is the seats that are all in, in the order in which
they went in. Once it has three, the rest fold.

Two kinds of player go in without a choice, and are given a decision that is *forced*, so that the
later code needs no special case. One has posted a whole stack, and takes a turn before all the
others. The other acts last and has nothing to call, as the big blind has if everyone folds.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from handrank.errors import InputError
from handrank.reading.push_fold import PushFoldSpot

MOST_ALL_IN = 3
Group = tuple[int, ...]


class Posted(NamedTuple):
    """Each seat's chips once the forced bets are in."""

    antes: list[Fraction]
    blinds: list[Fraction]
    stakes: list[Fraction]
    """What a player bets by going all in: the stack less the ante. It includes the blind."""


class Turn(NamedTuple):
    """One decision: a player's turn, with some others all in already."""

    seat: int
    facing: Group
    is_forced: bool

    @property
    def group(self) -> Group:
        """The group that is all in if this player goes in too."""
        return (*self.facing, self.seat)


def posted_by(spot: PushFoldSpot) -> Posted:
    """Posts the forced bets. A short stack pays its ante first, but a big-blind ante last."""
    no_blinds = [Fraction(0)] * (len(spot.stacks) - 2)
    blinds_due = [*no_blinds, spot.small_blind, spot.big_blind]
    antes = [min(stack, spot.ante) for stack in spot.stacks]
    blinds = [
        min(stack - ante, due)
        for stack, ante, due in zip(spot.stacks, antes, blinds_due, strict=True)
    ]
    antes[-1] += min(spot.stacks[-1] - antes[-1] - blinds[-1], spot.big_blind_ante)
    stakes = [stack - ante for stack, ante in zip(spot.stacks, antes, strict=True)]
    return Posted(antes, blinds, stakes)


class Turns:
    """Every turn that a hand may have."""

    def __init__(self, posted: Posted) -> None:
        self._posted = posted
        seats = range(len(posted.stakes))
        self.all_in_already = [seat for seat in seats if posted.blinds[seat] == posted.stakes[seat]]
        """The seats whose whole stack went on the ante and the blind."""
        if len(self.all_in_already) > MOST_ALL_IN:
            raise InputError(
                f"{len(self.all_in_already)} players are all in from posting; expected at most"
                f" {MOST_ALL_IN}, and stacks in the same unit as the blinds and antes"
            )
        others = [seat for seat in seats if seat not in self.all_in_already]
        self._order = self.all_in_already + others

        self.after: dict[Group, list[Turn]] = {}
        """By group, the turns that face it, in order. Each comes only if those before it fold."""
        self._add_turns_after(())
        self.every = [turn for turns in self.after.values() for turn in turns]
        """All the turns. A strategy has a row for each of these."""

    def groups(self, size: int) -> list[Group]:
        """Returns the groups of this size that there may be."""
        return [group for group in self.after if len(group) == size]

    def is_first_in(self, turn: Turn) -> bool:
        """Whether no one has chosen to go all in before this turn."""
        return all(seat in self.all_in_already for seat in turn.facing)

    def _add_turns_after(self, group: Group) -> None:
        self.after[group] = list(self._turns_facing(group))
        for turn in self.after[group]:
            self._add_turns_after(turn.group)

    def _turns_facing(self, group: Group) -> Iterator[Turn]:
        if len(group) == MOST_ALL_IN:
            return
        first_to_act = self._order.index(group[-1]) + 1 if group else 0
        for seat in self._order[first_to_act:]:
            is_forced = seat in self.all_in_already or self._has_nothing_to_call(seat, group)
            yield Turn(seat, group, is_forced)
            if is_forced:
                return

    def _has_nothing_to_call(self, seat: int, facing: Group) -> bool:
        _, blinds, stakes = self._posted
        is_last = seat == self._order[-1]
        return is_last and all(stakes[other] <= blinds[seat] for other in facing)
