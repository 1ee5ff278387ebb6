"""The result of `review`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from handrank.showing.records import Record, Sheet, entries_of, sheet_of
from handrank.showing.results import Result


@dataclass(frozen=True, slots=True, repr=False)
class PlayerTotal(Record):
    name: str
    unit: str
    """A currency's code, `play money`, or `chips`."""
    hands: int
    net: float
    expected: float


@dataclass(frozen=True, slots=True, repr=False)
class ReviewedPlayer(Record):
    name: str
    cards: tuple[str, ...]
    """Those that are known."""
    net: float
    """What it collected, less what it put in."""
    expected: float
    """In an all-in, its mean net over every way to deal the rest of the board. Otherwise, or if
    it cashed out or insured, `net`."""


@dataclass(frozen=True, slots=True, repr=False)
class ReviewedPot(Record):
    size: float
    """Before the rake."""


@dataclass(frozen=True, slots=True, repr=False)
class ReviewedHand(Record):
    id: str
    file: str
    line: int
    ruleset: str
    unit: str
    board: tuple[str, ...]
    """That of the first run."""
    all_in: bool
    agrees: bool | None
    """Whether the room paid as the ruleset does. It is None if that can't be checked."""
    pots: tuple[ReviewedPot, ...]
    players: tuple[ReviewedPlayer, ...]

    def _entries(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


@dataclass(frozen=True, slots=True, repr=False)
class UnreadHand(Record):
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
    read: int
    showdowns: int
    all_ins: int
    disagreements: int
    repeats: int
    """These five are numbers of hands. A repeat is in no other."""
    skipped: int
    """How many files and folders were skipped."""
    totals: Sequence[PlayerTotal]
    """The most hands first."""
    hands: Sequence[ReviewedHand] = field(repr=False)
    unread: tuple[UnreadHand, ...]
    skipped_files: tuple[SkippedFile, ...]

    @property
    def _is_finding(self) -> bool:
        return bool(self.disagreements)

    def _rows(self) -> Iterator[dict[str, Any]]:
        for hand in self.hands:
            about = {k: v for k, v in entries_of(hand).items() if k not in ("pots", "players")}
            about["pot"] = round(sum(pot.size for pot in hand.pots), 8)
            yield from (about | entries_of(player) for player in hand.players)

    def _sheet(self) -> Sheet:
        return sheet_of(self._rows(), are_alike=True)
