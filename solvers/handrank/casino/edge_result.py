"""The house's edge in a whole game."""

from dataclasses import dataclass
from typing import Any

from handrank.showing.records import Record
from handrank.showing.results import Result


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Edge(Result):
    edge: float
    """The house's, as a fraction of the ante or the coin."""
    return_: float | None = None
    variance: float | None = None
    """On a machine, the mean and the variance of the payout for one coin."""
    deals: int
    weakest: tuple[str, ...] | None = None
    """Against a dealer, the weakest hand worth playing, if any is."""
    bonus: dict[str, float] | None = None
    pays: dict[str, float] | None = None
    """The paytables of an ante bonus, and of a machine or a winning raise."""
    finals: dict[str, float] | None = None
    contributions: dict[str, float] | None = None
    """On a machine, the chance of ending in each category, and its part of the return."""

    def _entries(self) -> dict[str, Any]:
        return Record._entries(self) | ({} if self.finals else {"weakest": self.weakest})

    def _rows(self) -> list[dict[str, Any]]:
        if not (self.finals and self.contributions):
            return [{"edge": self.edge, "deals": self.deals, "weakest": self.weakest}]
        pays, parts = self.pays or {}, self.contributions
        return [
            {"category": name, "pays": pays.get(name, 0), "chance": it, "contribution": parts[name]}
            for name, it in self.finals.items()
        ]


def edge_in_words(edge: float, stake: str, margin: float | None = None) -> str:
    """Returns `2.3167% of the stake.`"""
    margin_text = "" if margin is None else f" ±{margin * 100:.4f}"
    remark = ", which favours the player" if edge < 0 else ""
    return f"{edge:.4%}{margin_text} of the {stake}{remark}."
