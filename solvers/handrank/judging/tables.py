"""Each hand's equity at a table."""

from dataclasses import dataclass
from typing import NamedTuple

from handrank.engine.deal import Deal
from handrank.engine.effort import Effort
from handrank.engine.simulate import simulate
from handrank.errors import Notify
from handrank.judging.prospects import Prospects, prospects_of
from handrank.judging.showdown import Showdown, show_down
from handrank.rules.layouts import Table
from handrank.rules.ruleset import Ruleset


@dataclass(frozen=True, slots=True, kw_only=True)
class HandEquity:
    """How one hand fares."""

    name: str
    """Empty, unless it was given as `Name: hand`."""
    cards: tuple[str, ...]
    """A string for each card; or for a range, just its text."""
    wins: int
    """The deals in which it takes the whole pot."""
    ties: int
    """The deals in which it shares the pot."""
    equity: float
    """Its expected share of the pot."""
    margin: float | None
    """The 95% margin of a sampled equity; None if that is exact."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Equity:
    """How a table's hands fare, in the order given."""

    exact: bool
    deals: int
    ties: int
    """The deals with a split pot."""
    seed: int | None
    """Repeats a sampled result; None if it is exact."""
    hands: tuple[HandEquity, ...]


class Outcome(NamedTuple):
    table: Table
    equity: Equity
    showdown: Showdown | None
    """Only if all the cards are known."""
    prospects: list[Prospects]
    """Only if some are not, and the effort asked for categories."""
    interrupted: bool
    """Whether Ctrl-C cut the sample short. The caller must stop."""


def settle(
    ruleset: Ruleset, table: Table, effort: Effort, notify: Notify, batch: int = 1
) -> Outcome:
    """`batch` is how many tables the caller has."""
    showdown = show_down(ruleset, table) if table.known else None
    prospects, interrupted = [], False
    if not showdown:
        deal = Deal(ruleset, table)
        tally, seed, interrupted = simulate(deal, effort, notify, batch)
        prospects = prospects_of(deal, tally) if effort.categories else []
    elif effort.trials:
        tally, seed = showdown.tally(effort.trials), effort.seed
    else:
        tally, seed = showdown.tally(1), None
    hands = (
        HandEquity(
            name=player.name,
            cards=(player.range.text,) if player.range else ruleset.deck.spell(player.cards),
            wins=tally.wins(index),
            ties=tally.ties(index),
            equity=tally.equity(index),
            margin=None if seed is None else 0.0 if showdown else tally.margin(index),
        )
        for index, player in enumerate(table.players)
    )
    equity = Equity(
        exact=seed is None, deals=tally.deals, ties=tally.split_pots, seed=seed, hands=tuple(hands)
    )
    return Outcome(table, equity, showdown, prospects, interrupted)
