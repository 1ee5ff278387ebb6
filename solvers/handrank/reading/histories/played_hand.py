"""One hand of a history, whatever its format; and the check that its chips add up."""

from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

ZERO = Decimal(0)
MAX_SEATS = 23
MOST_UNSTATED_RAKE = Decimal("0.2")
"""Where a history doesn't give the rake, so much of the pot may be missing."""


class UnreadError(Exception):
    """Why a hand can't be used."""

    def __init__(self, reason: str, line: int = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line
        """The line to blame, where the hand's first is 0."""


class Note(NamedTuple):
    """Something in a hand that was left aside, though the hand could be read."""

    text: str
    line: int = 0
    """The line that the note is about, where the hand's first line is 0."""


@dataclass(slots=True, eq=False)
class Entrant:
    name: str
    stack: Decimal
    cards: tuple[str, ...] = ()
    """The last that it held, as far as they are known. An unknown one may be left out, or `??`."""
    stake: Decimal = ZERO
    """What it has bet, less what was returned."""
    street: Decimal = ZERO
    """The part of that which is from the current round of bets."""
    ante: Decimal = ZERO
    dead: Decimal = ZERO
    """Antes, and other chips that go to the main pot and need no call."""
    collected: Decimal = ZERO
    aside: Decimal = ZERO
    """What it was paid for a cash-out or insurance, less what it paid for those."""
    is_dealt_in: bool = False
    has_folded: bool = False
    has_mucked: bool = False
    is_hedged: bool = False
    """Whether the player cashed out or took insurance."""

    def bet(self, amount: Decimal) -> None:
        self.stake += amount
        self.street += amount

    @property
    def put_in(self) -> Decimal:
        return self.stake + self.ante + self.dead

    @property
    def net(self) -> Decimal:
        return self.collected + self.aside - self.stake - self.ante - self.dead


@dataclass(slots=True, eq=False)
class PlayedHand:
    id: str
    ruleset: str
    unit: str
    entrants: list[Entrant]
    boards: list[list[str]] = field(default_factory=lambda: [[]])
    """One for each time that it was run."""
    cards_at_last_action: int = 0
    """How many of the board's cards were out then."""
    room_chips: Decimal = ZERO
    """What the room added to the pot."""
    pot: Decimal = ZERO
    """All the chips that were played for. `close_betting` sets it."""
    rake: Decimal = ZERO
    is_rake_stated: bool = False
    is_paid: bool = True
    """Whether the history says who collected. If not, the rules decide."""
    is_awarded: bool = True
    """False if the room kept some of the pot, since its winner had cashed out."""
    claimed_payouts: tuple[list[Decimal], ...] = ()
    """For a PHH hand, the lists of what each entrant collected that its fields give, the most
    trusted first. Lists that don't add up are left out."""
    time: str = ""
    """When the hand was played, as the history writes it, with the largest unit first."""
    table: str = ""
    details: object = None
    """Anything else that tells this hand from another with the same number, players and bets."""
    notes: tuple[Note, ...] = ()

    def next_street(self) -> None:
        for each in self.entrants:
            each.street = ZERO

    def close_betting(self, are_antes_matched: bool = True) -> tuple[Entrant, Decimal]:
        """Drops those who weren't dealt in, and returns any bet that wasn't called to its owner."""
        entrants = self.entrants = [each for each in self.entrants if each.is_dealt_in]
        if not 2 <= len(entrants) <= MAX_SEATS:
            raise UnreadError(f"it has {len(entrants)} players; expected 2 to {MAX_SEATS}")
        pot = self.room_chips
        is_all_in_for_ante = False
        for player in entrants:
            put_in = player.put_in
            if put_in > player.stack:
                raise UnreadError(f"{player.name} puts in {put_in}, from a stack of {player.stack}")
            pot += put_in
            if player.ante and player.ante == player.stack:
                is_all_in_for_ante = True
        # Someone who is all in for less than the ante can win only that much from each.
        if are_antes_matched and is_all_in_for_ante:
            for each in entrants:
                each.stake, each.ante = each.stake + each.ante, ZERO
        *_, second, first = sorted(entrants, key=attrgetter("stake"))
        uncalled, first.stake = first.stake - second.stake, second.stake
        self.pot = pot - uncalled
        return first, uncalled

    def balance(self, pot: Decimal | None, rake: Decimal | None, tax: Decimal = ZERO) -> None:
        """Closes the betting, and checks it against the pot and rake that the history gives.

        `tax` is a part of `rake` that may not have left the pot.
        """
        bettor, uncalled = self.close_betting()
        put_in = self.pot
        # Some files leave an uncalled bet in the pot, and have its owner collect it.
        if uncalled and pot == put_in + uncalled and bettor.collected >= uncalled:
            bettor.collected, pot = bettor.collected - uncalled, put_in
        if pot is not None and pot != put_in:
            raise UnreadError(f"its chips don't add up: {put_in} were put in, and the pot is {pot}")
        left = put_in - sum([each.collected for each in self.entrants], ZERO)
        self.is_rake_stated = rake is not None
        self.rake = left if rake is None or left == rake - tax else rake
        if self.rake < left and not self.is_awarded:
            return
        if left != self.rake or left < 0 or (rake is None and left > put_in * MOST_UNSTATED_RAKE):
            raise UnreadError(
                f"its chips don't add up: the pot is {put_in}, {put_in - left} were collected, and"
                f" the rake is {'not given' if rake is None else rake}"
            )
        self.is_awarded = True
