"""Defines `PlayedHand`, one hand of a history in any format, and checks that its chips add up.

A format's reader makes an `Entrant` for each seat, and replays the bets. Say that Ann bets 30, Bo
calls all in for 20, and Ann collects 38. `close_betting` returns Ann's uncalled 10, which leaves a
pot of 40. `reconcile` then finds that the 2 which nobody collected are the rake.

>>> ann = Entrant("Ann", stack=Decimal(100), collected=Decimal(38), is_dealt_in=True)
>>> bo = Entrant("Bo", stack=Decimal(20), is_dealt_in=True)
>>> ann.bet(Decimal(30))
>>> bo.bet(Decimal(20))
>>> hand = PlayedHand("1", "holdem", "USD", [ann, bo])
>>> hand.reconcile(stated_pot=Decimal(40), stated_rake=None)
>>> print(hand.pot, hand.rake, ann.net, bo.net)
40 2 18 -20
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

ZERO = Decimal(0)
UNKNOWN_STACK = Decimal("inf")
"""The stack of a player whose history doesn't give one. No bet can be too large for it."""
HIDDEN_CARD = "??"
MAX_SEATS = 23
"""The most players to whom one deck could deal a hand of hold'em."""
MOST_UNSTATED_RAKE = Decimal("0.2")
"""The share of the pot that may go uncollected, where a history doesn't give the rake."""

# The kinds of `Action`.
POST = "post"
FOLD = "fold"
CHECK = "check"
CALL = "call"
BET = "bet"
RAISE = "raise"


class UnreadError(Exception):
    """The reason why a hand can't be used. The review lists the hand, and goes on to the next."""

    def __init__(self, reason: str, line: int = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line
        """The line to blame, where the hand's first line is 0."""


class Note(NamedTuple):
    """Something in a hand that was left aside, though the hand could be read."""

    text: str
    line: int = 0
    """The line that the note is about, where the hand's first line is 0."""


@dataclass(slots=True, eq=False)
class Entrant:
    """One player's cards and chips in one hand."""

    name: str
    stack: Decimal
    """The player's chips at the start of the hand."""
    cards: tuple[str, ...] = ()
    """The last cards that the player held. An unknown card is left out, or is `HIDDEN_CARD`."""
    stake: Decimal = ZERO
    """All the player's bets and live blinds, less any uncalled bet that was returned."""
    street_bet: Decimal = ZERO
    """How much of `stake` was bet on the current street."""
    ante: Decimal = ZERO
    dead: Decimal = ZERO
    """Dead blinds, which go to the main pot and don't count towards a call."""
    collected: Decimal = ZERO
    """What the player was paid from the pot."""
    hedge_net: Decimal = ZERO
    """What the room paid the player for a cash-out or insurance, less what those cost."""
    is_dealt_in: bool = False
    """Whether the player has shown any sign of playing. A seated player may be sitting out."""
    has_folded: bool = False
    has_mucked: bool = False
    is_hedged: bool = False
    """Whether the player cashed out or took insurance."""

    def bet(self, amount: Decimal) -> None:
        """Adds chips to the player's bet on this street. A negative amount takes some back."""
        self.stake += amount
        self.street_bet += amount

    @property
    def put_in(self) -> Decimal:
        """All the chips that the player has put into the pot."""
        return self.stake + self.ante + self.dead

    @property
    def net(self) -> Decimal:
        """The player's winnings from the hand, which are negative for a loss."""
        return self.collected + self.hedge_net - self.stake - self.ante - self.dead


Action = tuple[int, Entrant, str, Decimal, Decimal]
"""One thing that a player did: a forced bet, or a decision. Its items are:

- how many of the board's cards were out;
- the player;
- the kind: `POST`, `FOLD`, `CHECK`, `CALL`, `BET` or `RAISE`;
- the *live* chips, which it adds to the player's bet;
- the *dead* chips, which it adds to the pot alone, as an ante does.

A named tuple would add a twentieth to the time of a review.
"""


class UncalledBet(NamedTuple):
    """The part of the largest bet that nobody matched, which may be 0."""

    bettor: Entrant
    amount: Decimal


@dataclass(slots=True, eq=False)
class PlayedHand:
    """One hand of a history: who played, what they put in, the cards, and who was paid."""

    id: str
    """The hand's number as the history writes it, or "" if it has none."""
    ruleset: str
    """The name of the built-in game that was played."""
    unit: str
    """What the amounts are in: a currency's code, `play money`, or a tournament's `chips`."""
    entrants: list[Entrant]
    seating: list[Entrant] | None = None
    """The players in their order round the table, if `entrants` may be in another."""
    actions: list[Action] = field(default_factory=list)
    big_blind: Decimal = ZERO
    """The full size of the big blind, or 0 if the hand has none."""
    in_small_blind: Entrant | None = None
    in_big_blind: Entrant | None = None
    on_button: Entrant | None = None
    is_anonymous: bool = False
    """Whether the opponents' names change with each hand, so that only `hero` can have totals."""
    hero: Entrant | None = None
    """In an anonymous room, the player whose history this is."""
    unowned_cards: tuple[str, ...] = ()
    """Hole cards that the history gives without saying whose they are."""
    boards: list[list[str]] = field(default_factory=lambda: [[]])
    """A board for each time that the hand was run, since an all-in may be run twice."""
    cards_at_last_action: int = 0
    """How many of the board's cards were out when the last player acted."""
    room_chips: Decimal = ZERO
    """What the room added to the pot, as a promotion."""
    pot: Decimal = ZERO
    """All the chips that were played for. `close_betting` sets it."""
    rake: Decimal = ZERO
    is_rake_stated: bool = False
    """Whether the history gives the rake. If it doesn't, `rake` is what nobody collected."""
    states_payouts: bool = True
    """Whether the history says who collected. If it doesn't, the rules decide."""
    is_awarded: bool = True
    """Whether the whole pot was paid out. The room keeps the share of a winner who cashed out."""
    claimed_payouts: tuple[list[Decimal], ...] = ()
    """Lists of what each entrant collected, from the optional fields of a hand in PHH (Poker Hand
    History). The most trusted is first, and those that don't add up are left out. The review checks
    them against the cards."""
    other_id: str = ""
    """Another ID that the room gives the hand, which also opens it."""
    time: str = ""
    """When the hand was played, as the history writes it, with the largest unit first."""
    table: str = ""
    """Text that identifies the room's table."""
    details: object = None
    """Anything else that tells this hand from another with the same number, players and bets."""
    notes: tuple[Note, ...] = ()

    def has_totals(self, player: Entrant) -> bool:
        """Whether a player has the same name in other hands, so that those can be added up."""
        return not self.is_anonymous or player is self.hero

    def decide(self, player: Entrant, kind: str, amount: Decimal = ZERO) -> None:
        """Applies a fold, check, call, bet or raise, which adds `amount` to the player's bet."""
        player.is_dealt_in = True
        if amount:
            player.bet(amount)
        if kind == FOLD:
            player.has_folded = True
        cards_seen = len(self.boards[0])
        self.cards_at_last_action = cards_seen
        self.actions.append((cards_seen, player, kind, amount, ZERO))

    def put_in(self, player: Entrant, amount: Decimal) -> None:
        """Applies a decision that the history gives only as the chips that it adds."""
        highest = max([other.street_bet for other in self.entrants])
        if not self.boards[0]:  # The big blind sets the price, even if it was posted short.
            highest = max(highest, self.big_blind)
        if not amount:
            kind = CHECK
        elif player.street_bet + amount <= highest:
            kind = CALL
        else:
            kind = RAISE if highest else BET
        self.decide(player, kind, amount)

    def post_blind(self, player: Entrant, live: Decimal, dead: Decimal = ZERO) -> None:
        """Applies a blind, a straddle or a bring-in. Only its `live` part counts towards a call."""
        player.is_dealt_in = True
        player.bet(live)
        player.dead += dead
        self.actions.append((0, player, POST, live, dead))

    def post_ante(self, player: Entrant, amount: Decimal) -> None:
        player.is_dealt_in = True
        player.ante += amount
        self.actions.append((0, player, POST, ZERO, amount))

    def next_street(self) -> None:
        """Starts a new round of betting."""
        for player in self.entrants:
            player.street_bet = ZERO

    def close_betting(self, *, are_antes_matched: bool = True) -> UncalledBet:
        """Drops the players who weren't dealt in, gives back any uncalled bet, and sets `pot`.

        With `are_antes_matched`, a player who is all in for less than the ante can win only that
        much of each other ante. Otherwise all the antes are in the main pot.
        """
        self.entrants = [player for player in self.entrants if player.is_dealt_in]
        if not 2 <= len(self.entrants) <= MAX_SEATS:
            raise player_count_error(len(self.entrants))
        pot = self.room_chips
        is_anyone_all_in_for_ante = False
        for player in self.entrants:
            put_in = player.put_in
            if put_in > player.stack:
                raise UnreadError(f"{player.name} puts in {put_in}, from a stack of {player.stack}")
            pot += put_in
            if player.ante and player.ante == player.stack:
                is_anyone_all_in_for_ante = True
        if are_antes_matched and is_anyone_all_in_for_ante:
            # Side pots are made from the stakes, so the antes must count as bets.
            for player in self.entrants:
                player.stake += player.ante
                player.ante = ZERO

        # Whatever the largest stake has above the second largest was never called.
        *_, caller, bettor = sorted(self.entrants, key=attrgetter("stake"))
        uncalled = bettor.stake - caller.stake
        bettor.stake = caller.stake
        self.pot = pot - uncalled
        return UncalledBet(bettor, uncalled)

    def reconcile(
        self, stated_pot: Decimal | None, stated_rake: Decimal | None, tax: Decimal = ZERO
    ) -> None:
        """Closes the betting, sets `rake`, and refuses the hand unless its chips add up.

        The pot and the rake are as the history states them, or None if it doesn't. `tax` is a part
        of the stated rake that may not have been taken from the pot.
        """
        bettor, uncalled = self.close_betting()
        collected = sum([player.collected for player in self.entrants], ZERO)
        # Some files leave an uncalled bet in the pot, and have its owner collect it.
        is_in_stated_pot = stated_pot == self.pot + uncalled
        is_in_payouts = collected + (stated_rake or ZERO) - tax > self.pot
        is_pot_paid_exactly = collected == self.pot and not stated_rake
        may_collect_it = bettor.collected >= uncalled and not is_pot_paid_exactly
        if uncalled and may_collect_it and (is_in_stated_pot or is_in_payouts):
            bettor.collected -= uncalled
        if stated_pot not in (None, self.pot) and not is_in_stated_pot:
            raise UnreadError(
                f"its chips don't add up: {self.pot} were put in, and the pot is {stated_pot}"
            )
        self._set_rake(stated_rake, tax)

    def _set_rake(self, stated_rake: Decimal | None, tax: Decimal) -> None:
        """Sets `rake`, and refuses the hand unless that accounts for the uncollected chips."""
        uncollected = self.pot - sum([player.collected for player in self.entrants], ZERO)
        self.is_rake_stated = stated_rake is not None
        # The stated rake may include a tax that wasn't taken from the pot. That tax is left out.
        if stated_rake is None or uncollected == stated_rake - tax:
            self.rake = uncollected
        else:
            self.rake = stated_rake
        if uncollected > self.rake and not self.is_awarded:
            return  # The room kept the rest, since a winner had cashed out.

        is_too_much = stated_rake is None and uncollected > self.pot * MOST_UNSTATED_RAKE
        if uncollected != self.rake or uncollected < 0 or is_too_much:
            raise UnreadError(
                f"its chips don't add up: the pot is {self.pot}, {self.pot - uncollected} were"
                f" collected, and the rake is {'not given' if stated_rake is None else stated_rake}"
            )
        self.is_awarded = True  # Anyone who cashed out has lost, so the room kept nothing.


def iso_time(written: str) -> str:
    """Returns a hand's `time` in the form of ISO 8601, which sorts. The zone is left out.

    >>> iso_time("2025/3/7 9:05:00"), iso_time("2025-03-07T09:05:00.120Z"), iso_time("9:05")
    ('2025-03-07T09:05:00', '2025-03-07T09:05:00', '09:05')
    """
    numbers = [number.zfill(2) for number in re.findall("[0-9]+", written)]
    if not numbers or len(numbers[0]) != len("2025"):
        return ":".join(numbers)
    date = "-".join(numbers[:3])
    clock = ":".join(numbers[3:6])
    return f"{date}T{clock}" if clock else date


def player_count_error(count: int) -> UnreadError:
    """Returns the error for a hand with too few players or too many."""
    return UnreadError(f"it has {count} players; expected 2 to {MAX_SEATS}")
