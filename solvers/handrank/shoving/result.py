"""The result of `pushfold`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from handrank.showing.records import Record, Sheet, sheet_of
from handrank.showing.results import Result

_CSV_COLUMNS = ["seat", "name", "facing", "hand", "all_in", "gain"]


@dataclass(frozen=True, slots=True, repr=False)
class PushFoldPlayer(Record):
    """One player at the table."""

    name: str
    """The position, such as `BTN`."""
    stack: float
    value: float
    """The expected chips after the hand; or with prizes, the expected prize and bounties."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class PushFoldDecision(Record):
    """The hands with which one player goes all in, once certain others have."""

    seat: int
    """The player's number, from 1, in the order of action."""
    name: str
    facing: tuple[int, ...]
    """The seats that are all in already."""
    held: bool
    """Whether the range was given, and not solved for."""
    range: str
    """The range as text, which is empty if the player always folds."""
    share: float
    """The share of all the combos that is in the range."""
    hands: dict[str, float] = field(repr=False)
    """By starting hand, such as `AKs`, how often it goes all in."""
    gains: dict[str, float] = field(repr=False)
    """By starting hand, the value of going all in, less that of folding."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class PushFold(Result):
    """An equilibrium of one hand, in which each player folds or goes all in."""

    players: tuple[PushFoldPlayer, ...]
    decisions: tuple[PushFoldDecision, ...]
    """The decisions, by `seat` and then by `facing`."""
    gap: float
    """The most that one player could gain by playing otherwise, where they are not held."""
    seed: int | None
    """The seed from which all-ins were sampled, or None if all were counted."""

    def _sheet(self) -> Sheet:
        """Returns the CSV, which has its header even if no one has a decision."""
        return sheet_of(self._csv_rows(), are_alike=True)._replace(header=_CSV_COLUMNS)

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Yields a row for each starting hand of each decision."""
        for decision in self.decisions:
            faced = tuple(self.players[seat - 1].name for seat in decision.facing)
            for hand, chance in decision.hands.items():
                cells = (decision.seat, decision.name, faced, hand, chance, decision.gains[hand])
                yield dict(zip(_CSV_COLUMNS, cells, strict=True))
