"""Each hand's equity at a table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, cast

from handrank.cards.deck import Cards
from handrank.engine.deal import Deal
from handrank.engine.effort import Effort
from handrank.engine.many_spots import spot_tally
from handrank.engine.simulate import simulate
from handrank.engine.tally import Tally
from handrank.judging.prospects import Prospects, prospects_of
from handrank.judging.showdown import PlacedHand, Showdown, show_down
from handrank.results import Batch, Batches, Result, batches_of, entries_of, rows
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.rules.layouts import Table, all_known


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
    high: float | None = None
    """In a split-pot game, its equity from the first half, and from pots that aren't divided."""
    low: Any = None
    """With cards to come, its equity from the second half. Otherwise as in `PlacedHand`."""
    categories: dict[str, float] | None = None
    """With `explain` and cards to come: how often it ends in each category."""
    outs: tuple[str, ...] | None = None
    """With `explain` and one card to come: the cards that would win it the pot from behind."""

    def _entries(self) -> dict[str, Any]:
        entries = PlacedHand._entries(self)
        if self.high is not None and self.place is None:
            entries["low"] = entries.pop("low")  # An equity, so it follows `high`.
        return entries | ({"cards": self.cards[0]} if self.combinations else {})


class Outcome(NamedTuple):
    """The details of an `Equity`."""

    game: Game
    table: Table
    showdown: Showdown | None
    """The ranking, if all the cards are known."""
    deal: Deal | None
    """What was simulated. With `explain`, it is there whenever some cards are unknown."""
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

        hands = rows(named, len(self.hands), batches_of(self.hands))
        return Result._entries(self) | {"hands": hands}


def equity_at(
    game: Game,
    table: Table,
    effort: Effort,
    batch: int = 1,
    dealt_with: int | None = None,
    counted: Tally | None = None,
) -> Equity:
    """Judges or simulates a table, unless the caller has `counted` it already.

    `batch` is how many tables the caller has. `dealt_with` is the seed that shuffled this one.
    """
    outcome, tally, seed = _outcome(game, table, effort, batch, counted)
    return _equity(outcome, tally, seed, effort.explain, batch > 1, dealt_with)


def equity_from(deal: Deal, table: Table, tally: Tally, seed: int | None) -> Equity:
    """Returns the result of a simulation that the caller has run."""
    return _equity(Outcome(deal.game, table, None, deal, []), tally, seed)


def _equity(
    outcome: Outcome,
    tally: Tally,
    seed: int | None,
    explain: bool = False,
    with_line: bool = False,
    dealt_with: int | None = None,
) -> Equity:
    game, table, *_ = outcome

    def hand_equity(index: int) -> HandEquity:
        margin = None if seed is None else 0.0 if outcome.showdown else tally.margin(index)
        return HandEquity(
            **_by_half(game, tally, index) | _about_hand(outcome, index, explain),
            wins=tally.wins(index),
            ties=tally.ties(index),
            equity=tally.equity(index),
            margin=margin,
        )

    return Equity(
        line=table.line if with_line else None,
        exact=seed is None,
        deals=tally.deals,
        ties=tally.split_pots,
        seed=dealt_with if seed is None else seed,
        board=game.deck.spell(table.board) or None,
        hands=rows(hand_equity, len(table.players), _batches(outcome, hand_equity)),
    )._with(outcome)


def _outcome(
    game: Game, table: Table, effort: Effort, batch: int, counted: Tally | None
) -> tuple[Outcome, Tally, int | None]:
    """The last item is the seed of a sample."""
    if table.known:
        showdown, seed = show_down(game, table), effort.seed if effort.trials else None
        return Outcome(game, table, showdown, None, []), showdown.tally(effort.trials or 1), seed
    if counted := counted or spot_tally(game, table, effort):
        return Outcome(game, table, None, None, []), counted, None
    tally, seed = simulate(deal := Deal(game, table), effort, batch)
    prospects = prospects_of(deal, tally) if effort.explain else []
    return Outcome(game, table, None, deal, prospects), tally, seed


def _batches(outcome: Outcome, row: Callable[[int], HandEquity]) -> Batches | None:
    if not (outcome.showdown and (alike := outcome.showdown.alike)):
        return None

    def batches() -> Iterator[Batch]:
        names = outcome.table.each_name()
        for batch in alike.batches(lambda index: entries_of(row(index))):
            yield batch | {"name": list(islice(names, len(batch["name"])))}

    return batches


def _by_half(game: Game, tally: Tally, index: int) -> dict[str, Any]:
    if not game.second_half:
        return {}
    low = tally.low_equity(index)
    return {"high": max(tally.equity(index) - low, 0.0), "low": low}


def _about_hand(outcome: Outcome, index: int, explain: bool) -> dict[str, Any]:
    """The fields of its `HandEquity` that don't come from the tally."""
    player, spell = outcome.table.players[index], outcome.game.deck.spell
    fields = {"name": player.name, "cards": spell(player.cards)}
    if outcome.showdown:
        return fields | outcome.showdown.about_hand(index, explain)
    more: dict[str, Any] = {}
    if player.range:
        count = player.range.size(outcome.game.deck)
        more |= {"cards": (player.range.text,), "combinations": count}
    elif outcome.table.board and all_known(held := player.cards + outcome.table.board):
        hand = Hand(outcome.game, cast(Cards, held), len(outcome.table.board))
        more |= {"category": hand.category, "best": hand.best}
    if outcome.prospects:
        categories, outs, _ = outcome.prospects[index]
        more |= {"categories": categories, "outs": None if outs is None else spell(outs)}
    return fields | more
