"""This module defines the result of `review`, and the records that it is made of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from handrank.showing.records import Record, Sheet, fields_of, json_items_of, sheet_of
from handrank.showing.results import Result

_DECIMAL_PLACES_OF_POT = 8
"""Rounding to this hides the error of adding floats, as in 0.1 + 0.2."""


class _RecordWithNulls(Record):
    """A record whose JSON has every key, even if its value is None."""

    __slots__ = ()

    def _json_items(self) -> dict[str, Any]:
        return fields_of(self)


@dataclass(frozen=True, slots=True, repr=False)
class PlayerTotal(_RecordWithNulls):
    """One player's results over all their hands in one unit."""

    name: str
    unit: str
    """A currency's code, `play money`, or `chips`."""
    hands: int
    net: float
    """What the player collected, less what they put in."""
    expected: float
    """The net, with each all-in counted at its average value."""
    bb_per_100: float | None
    """The big blinds won in 100 hands. This and the rest are over the hands that have blinds and a
    board, and are None if no hand counts."""
    expected_bb_per_100: float | None
    vpip: float | None
    """Of the hands in which they acted preflop, the share in which they called or raised."""
    pfr: float | None
    """Of the same hands, the share in which they raised."""
    three_bet: float | None
    """Of the hands in which they acted after exactly one raise, the share in which they raised."""


@dataclass(frozen=True, slots=True, repr=False)
class PositionTotal(Record):
    """One player's win rate at one position, such as `BTN`."""

    position: str
    hands: int
    bb_per_100: float


@dataclass(frozen=True, slots=True, repr=False)
class ReviewedPlayer(_RecordWithNulls):
    """One player's result in one hand."""

    name: str
    cards: tuple[str, ...]
    """The player's cards, as far as they are known."""
    net: float
    """What the player collected, less what they put in."""
    expected: float
    """In an all-in, the player's mean net over every way to deal the rest of the board. In any
    other hand, or if they cashed out or insured, it is the same as `net`."""
    position: str | None
    """Such as `BTN`, in a game with blinds and a board."""
    stack: float | None
    """The player's chips at the start, if the history gives them."""


@dataclass(frozen=True, slots=True, repr=False)
class ReviewedPot(Record):
    """The main pot of a hand, or a side pot."""

    size: float
    """The amount in the pot, before the rake."""


@dataclass(frozen=True, repr=False)  # With slots, `HandReplay` couldn't be a `Result` too.
class ReviewedHand(_RecordWithNulls):
    """One hand that was read, with its pots and its players' results."""

    id: str
    """The hand's number as the room gives it, or "" if it has none."""
    file: str
    line: int
    """The line of the file on which the hand starts."""
    ruleset: str
    unit: str
    """A currency's code, `play money`, or `chips`."""
    board: tuple[str, ...]
    """The board's cards. If it was run more than once, these are the first run's."""
    all_in: bool
    """Whether the hand was a showdown in which board cards were dealt after the last action."""
    agrees: bool | None
    """Whether the room paid as the ruleset does, or None if that can't be checked."""
    pots: tuple[ReviewedPot, ...]
    """The main pot, and then any side pots."""
    players: tuple[ReviewedPlayer, ...]
    time: str | None
    """When it was played, as in `2025-03-07T20:00:00`, in the history's own time zone."""
    big_blind: float | None
    """The size of the big blind, in a game with blinds and a board."""


@dataclass(frozen=True, slots=True, repr=False)
class StreetAction(Record):
    """One thing that a player did."""

    name: str
    action: str
    """`post`, `fold`, `check`, `call`, `bet` or `raise`."""
    amount: float
    """The chips that it adds."""
    total: float
    """The player's whole bet on this street, so far. Antes and dead blinds are no part of it."""
    need: float | None
    """For a call, the amount as a share of the pot that the caller can then win."""
    equity: float | None
    """For a call, the caller's equity against all who are still in, if they are all known."""


@dataclass(frozen=True, slots=True, repr=False)
class Street(Record):
    """One round of betting."""

    name: str
    """`preflop`, `flop`, `turn` or `river`."""
    board: tuple[str, ...]
    pot: float
    """What the earlier streets put in."""
    equities: dict[str, float]
    """By name, the equity of each player who is still in, and whose cards or range are known."""
    margin: float | None
    """If the equities were sampled, their largest 95% margin."""
    actions: tuple[StreetAction, ...]


@dataclass(frozen=True, slots=True, repr=False)
class HandReplay(ReviewedHand, Result):
    """The result of `review` for one hand: all that a `ReviewedHand` has, and its streets."""

    streets: tuple[Street, ...]

    @property
    def _is_finding(self) -> bool:
        return self.agrees is False

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Yields a row of CSV for each action, with its player's equity on that street."""
        for street in self.streets:
            for action in street.actions:
                street_cells = {"street": street.name, "board": street.board, "pot": street.pot}
                equity = street.equities.get(action.name)
                yield street_cells | fields_of(action) | {"street_equity": equity}


@dataclass(frozen=True, slots=True, repr=False)
class UnreadHand(Record):
    """A hand that was left out of the review, with the line to blame."""

    file: str
    line: int
    reason: str


@dataclass(frozen=True, slots=True, repr=False)
class SkippedFile(Record):
    """A file or a folder from which nothing was read."""

    file: str
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Review(Result):
    """The result of `review`."""

    read: int
    """How many hands were reviewed."""
    showdowns: int
    """How many of the hands had two or more players left, with all their cards known."""
    all_ins: int
    """How many of the showdowns had board cards dealt after the last action."""
    disagreements: int
    """How many of the showdowns the room didn't pay as the ruleset does."""
    repeats: int
    """How many hands were second copies. They are counted nowhere else."""
    skipped: int
    """How many files and folders were skipped."""
    totals: Sequence[PlayerTotal]
    """The totals of each player in each unit, those with the most hands first."""
    hands: Sequence[ReviewedHand] = field(repr=False)
    unread: tuple[UnreadHand, ...]
    skipped_files: tuple[SkippedFile, ...]
    positions: tuple[PositionTotal, ...] | None
    """If a player was chosen, their win rate at each position."""

    @property
    def _is_finding(self) -> bool:
        """Whether the command should exit with status 1."""
        return bool(self.disagreements)

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Yields a row of CSV for each player in each hand, with the hand's pots added together."""
        for hand in self.hands:
            hand_cells = fields_of(hand)
            del hand_cells["pots"]
            del hand_cells["players"]
            last_cells = {name: hand_cells.pop(name) for name in ("time", "big_blind")}
            hand_cells["pot"] = round(sum(pot.size for pot in hand.pots), _DECIMAL_PLACES_OF_POT)
            for player in hand.players:
                yield hand_cells | json_items_of(player) | last_cells

    def _sheet(self) -> Sheet:
        """Returns the CSV's header and rows.

        The rows all have the same keys, so the header is known without keeping them in memory.
        """
        return sheet_of(self._csv_rows(), are_alike=True)
