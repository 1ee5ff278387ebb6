"""The result of `edge`: the house edge of a whole game, when the player makes the best choices."""

from dataclasses import dataclass
from typing import Any

from handrank.showing.records import Record
from handrank.showing.results import Result


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class FirstChoice(Record):
    """One option of a table game's first decision, and how often it is the best."""

    action: str
    """`fold`, `check` or `bet`; or against a dealer with one raise, `play`."""
    bet: int
    """The size of the bet, in antes."""
    chance: float
    """The share of rounds in which this option is the best."""
    hands: dict[str, float] | None = None
    """In a game with a board, that share for each starting hand that ever takes the option."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class GainChance(Record):
    """One outcome of a table game's round, at best play."""

    gain: float
    """The player's net gain, in antes."""
    chance: float


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Edge(Result):
    """The exact house edge of a machine or a table game. A field that doesn't apply is None."""

    edge: float
    """The house's mean gain in a round, as a fraction of the ante or the coin."""
    return_: float | None = None
    """On a machine, the mean payout for one coin."""
    variance: float | None = None
    """The variance of a machine's payout, or of a table game's gain in antes."""
    average_bet: float | None = None
    """In a table game, the mean of all that a round stakes, in antes."""
    deals: int
    """How many deals were counted."""
    weakest: tuple[str, ...] | None = None
    """In a table game with no board, the weakest hand worth playing, if any is."""
    bonus: dict[str, float] | None = None
    """The payouts of an ante bonus, by category."""
    pays: dict[str, float] | None = None
    """The payouts of a machine, a table game or a winning raise, by category."""
    strategy: tuple[FirstChoice, ...] | None = None
    """In a table game, the options of the first decision."""
    outcomes: tuple[GainChance, ...] | None = None
    """In a table game, each gain that a round can have, from the lowest."""
    finals: dict[str, float] | None = None
    """On a machine, the chance of ending with each category."""
    contributions: dict[str, float] | None = None
    """On a machine, how much of the return comes from each category."""

    def _json_items(self) -> dict[str, Any]:
        """Returns the JSON: the fields that aren't None, and `weakest` wherever it applies."""
        return Record._json_items(self) | self._weakest_entry()

    def _weakest_entry(self) -> dict[str, Any]:
        """Returns `weakest` as an entry for JSON or CSV, in a table game with no board.

        Such a game has the entry even if it is null, as when every hand is folded.
        """
        has_no_board = self.strategy and self.strategy[0].hands is None
        return {"weakest": self.weakest} if has_no_board else {}

    def _csv_rows(self) -> list[dict[str, Any]]:
        """Returns the rows of CSV: one for each category of a machine, or one for a table game."""
        if self.finals and self.contributions:
            pays = self.pays or {}
            return [
                {
                    "category": name,
                    "pays": pays.get(name, 0),
                    "chance": chance,
                    "contribution": self.contributions[name],
                }
                for name, chance in self.finals.items()
            ]
        return [
            {
                "edge": self.edge,
                "deals": self.deals,
                **self._weakest_entry(),
                "average_bet": self.average_bet,
                "variance": self.variance,
            }
        ]


def edge_in_words(edge: float, stake: str, margin: float | None = None) -> str:
    """Returns the end of a sentence on an edge. `stake` is the name of what it is a fraction of.

    >>> edge_in_words(-0.0076, "coin")
    '-0.7600% of the coin, which favours the player.'
    """
    margin_text = "" if margin is None else f" ±{margin * 100:.4f}"
    remark = ", which favours the player" if edge < 0 else ""
    return f"{edge:.4%}{margin_text} of the {stake}{remark}."
