"""A table as the simulators see it: hands with numbered gaps, and a stock to fill them from."""

from collections import defaultdict
from functools import cached_property
from itertools import accumulate, chain
from math import comb, prod

from handrank.rules.layouts import UNKNOWN, Table
from handrank.rules.memo import memo_of
from handrank.rules.ruleset import Ruleset


class Deal:
    """Each distinct unknown card is a *slot*. In `hands`, slot `s` is written `~s`, below zero.

    `groups` has the number of slots that are held by the same hands, and those hands. A group's
    slots are numbered together.
    """

    def __init__(self, ruleset: Ruleset, table: Table) -> None:
        self.ruleset = ruleset
        board = [_identity(card, "board", i) for i, card in enumerate(table.board)]
        hands = [
            [_identity(card, seat, i) for i, card in enumerate(player.cards)] + board
            for seat, player in enumerate(table.players)
        ]
        holders: dict[str, set[int]] = defaultdict(set)
        for seat, hand in enumerate(hands):
            for card in hand:
                if isinstance(card, str):
                    holders[card].add(seat)
        sharing: dict[tuple[int, ...], list[str]] = defaultdict(list)
        for unknown, seats in holders.items():
            sharing[tuple(sorted(seats))].append(unknown)
        slot_of = {unknown: slot for slot, unknown in enumerate(chain(*sharing.values()))}

        self.slots = len(slot_of)
        self.groups = [(len(unknowns), seats) for seats, unknowns in sharing.items()]
        self.hands = [
            tuple(card if isinstance(card, int) else ~slot_of[card] for card in hand)
            for hand in hands
        ]
        named = set() if ruleset.deck.endless else set(chain(table.dead, *self.hands))
        self.stock = [card for card in ruleset.deck.cards if card not in named]

    @cached_property
    def runs(self) -> list[tuple[int, int]]:
        """The sets that an exact count chooses in turn: each one's size, and the cards left for it.

        A group is one set unless its order matters: to the rule, or because cards can repeat.
        """
        sizes = [size for size, _ in self.groups]
        if self.ruleset.deck.endless:
            return [(1, len(self.stock))] * self.slots
        if len(sizes) < self.slots and not memo_of(self.ruleset).is_blind:
            sizes = [1] * self.slots
        gone = accumulate(sizes, initial=0)
        return [(size, len(self.stock) - dealt) for size, dealt in zip(sizes, gone, strict=False)]

    @cached_property
    def count(self) -> int:
        """How many deals there are, all equally likely."""
        return prod(comb(left, size) for size, left in self.runs)


def _identity(card: int | str, *place: object) -> int | str:
    """A bare `?` is told from the others by its place."""
    return str(place) if card == UNKNOWN else card
