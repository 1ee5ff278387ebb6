"""Each hand's equity at a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from handrank.engine.deal import Deal
from handrank.engine.effort import Effort
from handrank.errors import InputError
from handrank.feedback import listener
from handrank.judging.prospects import Prospects, prospects_of
from handrank.judging.showdown import PlacedHand, Showdown, show_down
from handrank.results import Result, entries_of, rows
from handrank.rules.game import Game
from handrank.rules.layouts import Table, count_among


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class HandEquity(PlacedHand):
    """How one hand fares. Its `name` is empty unless one was given.

    For a range, `cards` has one item, its text. In `to_dict`, that is the text itself.
    """

    combinations: int | None = None
    """For a range, how many hands it has before any card is removed."""
    wins: int
    """The deals in which it takes the whole pot."""
    ties: int
    """The deals in which it shares the pot."""
    equity: float
    """Its expected share of the pot."""
    margin: float | None
    """The 95% margin of a sampled equity; None if that is exact."""
    categories: dict[str, float] | None = None
    """With `explain` and cards to come: how often it ends in each category."""
    outs: tuple[str, ...] | None = None
    """With `explain` and one card to come: the cards that would win it the pot from behind."""

    def _entries(self) -> dict[str, Any]:
        return PlacedHand._entries(self) | ({"cards": self.cards[0]} if self.combinations else {})


class Outcome(NamedTuple):
    """The details of an `Equity`."""

    game: Game
    table: Table
    showdown: Showdown | None
    """The ranking, if all the cards are known."""
    deal: Deal | None
    """What was simulated, if some are unknown."""
    prospects: list[Prospects]
    """Each hand's categories and outs, for a deal with `explain`."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Equity(Result[Outcome]):
    """How a table's hands fare, in the order given."""

    line: int | None = None
    """Its line, if it is one of several matchups."""
    exact: bool
    deals: int
    ties: int
    """The deals with a split pot."""
    seed: int | None
    """Repeats a sample, or the shuffle of `handrank.deal`; otherwise None."""
    board: tuple[str, ...] | None = None
    hands: Sequence[HandEquity]

    def _entries(self) -> dict[str, Any]:
        def named(index: int) -> dict[str, Any]:
            hand = self.hands[index]
            return entries_of(hand) | {"name": hand.name or f"Hand {index + 1}"}

        return Result._entries(self) | {"hands": rows(named, len(self.hands))}


@dataclass(frozen=True, slots=True, repr=False)
class Equities(Result[None]):
    """Several matchups with cards to come."""

    tables: tuple[Equity, ...]


def equity_at(
    game: Game, table: Table, effort: Effort, batch: int = 1, dealt_with: int | None = None
) -> Equity:
    """Judges or simulates a table.

    `batch` is how many tables the caller has. `dealt_with` is the seed that shuffled this one.
    """
    if table.known:
        showdown = show_down(game, table)
        outcome = Outcome(game, table, showdown, None, [])
        tally, seed = showdown.tally(effort.trials or 1), effort.seed if effort.trials else None
    else:
        from handrank.engine.simulate import simulate

        tally, seed = simulate(deal := Deal(game, table), effort, batch)
        prospects = prospects_of(deal, tally) if effort.explain else []
        outcome = Outcome(game, table, None, deal, prospects)

    def hand_equity(index: int) -> HandEquity:
        margin = None if seed is None else 0.0 if outcome.showdown else tally.margin(index)
        return HandEquity(
            **_about_hand(outcome, index, effort.explain),
            wins=tally.wins(index),
            ties=tally.ties(index),
            equity=tally.equity(index),
            margin=margin,
        )

    return Equity(
        line=table.line if batch > 1 else None,
        exact=seed is None,
        deals=tally.deals,
        ties=tally.split_pots,
        seed=dealt_with if seed is None else seed,
        board=game.deck.spell(table.board) or None,
        hands=rows(hand_equity, len(table.players)),
    )._with(outcome)


def _about_hand(outcome: Outcome, index: int, explain: bool) -> dict[str, Any]:
    """The fields of its `HandEquity` that don't come from the tally."""
    player, spell = outcome.table.players[index], outcome.game.deck.spell
    fields = {"name": player.name, "cards": spell(player.cards)}
    if outcome.showdown:
        return fields | outcome.showdown.about_hand(index, explain)
    more: dict[str, Any] = {}
    if player.range:
        count = count_among(outcome.game.deck.cards, player.range.weights)
        more |= {"cards": (player.range.text,), "combinations": count}
    if outcome.prospects:
        categories, outs, _ = outcome.prospects[index]
        more |= {"categories": categories, "outs": None if outs is None else spell(outs)}
    return fields | more


def equities_at(game: Game, tables: list[Table], effort: Effort) -> Equities:
    found: list[Equity] = []
    for table in tables:
        try:
            found.append(equity_at(game, table, effort, batch=len(tables)))
        except InputError as error:
            raise InputError(f"line {table.line}: {error}") from None
        except KeyboardInterrupt:
            if not found:
                raise
            listener().on_ctrl_c()
        if listener().interrupted:
            break
    return Equities(tuple(found))
