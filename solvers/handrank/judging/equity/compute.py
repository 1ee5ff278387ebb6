"""Each hand's equity at a table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from handrank.cards.deck import Cards
from handrank.deals import Spot, all_known
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import CLAIMS, LEVELS, Job
from handrank.engine.many_runouts import spot_tally
from handrank.engine.run import simulate
from handrank.engine.tally import Tally
from handrank.judging.equity.explain import Prospects, prospects_of
from handrank.judging.equity.result import Equity, HandEquity
from handrank.judging.equity.view import EquityView
from handrank.judging.showdown.places import Showdown, about_known, show_down
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.showing.records import Batch, Batches, entries_of, record_of, rows

if TYPE_CHECKING:
    from handrank.stakes.payoffs import Payoffs


class Outcome(NamedTuple):
    """How a table came out."""

    game: Game
    table: Spot
    tally: Tally
    seed: int | None = None
    """That of a sample."""
    showdown: Showdown | None = None
    """The ranking, if all the cards are known."""
    deal: DealSpace | None = None
    prospects: Sequence[Prospects] = ()
    """With `explain` and cards to come: what was simulated, and each hand's categories and outs."""
    payoffs: "Payoffs | None" = None
    """If the table has stakes."""


def equity_at(
    game: Game,
    table: Spot,
    effort: Effort,
    batch: int = 1,
    dealt_with: int | None = None,
    counted: Tally | None = None,
) -> Equity:
    """Judges or simulates a table, unless the caller has `counted` it already.

    `batch` is how many tables the caller has. `dealt_with` is the seed that shuffled this one.
    """
    outcome = outcome_of(game, table, effort, batch, counted)
    return equity_of(outcome, effort.explain, batch > 1, dealt_with)


def outcome_of(
    game: Game, table: Spot, effort: Effort, batch: int = 1, counted: Tally | None = None
) -> Outcome:
    payoffs = _payoffs(game, table)
    if table.known:
        showdown, seed = show_down(game, table), effort.seed if effort.trials else None
        tally = showdown.tally(effort.trials or 1)
        if payoffs:
            tally.outcomes[payoffs.outcome(showdown.strengths())] = tally.deals
        return Outcome(game, table, tally, seed, showdown, payoffs=payoffs)
    orders = payoffs.orders if payoffs else ()
    if not orders and (counted := counted or spot_tally(game, table, effort)):
        return Outcome(game, table, counted, payoffs=payoffs)
    job = Job(DealSpace(game, table), LEVELS if effort.explain else CLAIMS, batch, orders)
    outcome = Outcome(game, table, *simulate(job, effort), payoffs=payoffs)
    if not effort.explain:
        return outcome
    return outcome._replace(deal=job.space, prospects=prospects_of(job.space, outcome.tally))


def _payoffs(game: Game, table: Spot) -> "Payoffs | None":
    if not table.stakes:
        return None
    from handrank.stakes.payoffs import Payoffs

    return Payoffs(table.stakes, len(table.players), len(game.halves))


def equity_of(
    outcome: Outcome, explain: bool = False, with_line: bool = False, dealt_with: int | None = None
) -> Equity:
    game, table, tally, seed, showdown, deal, prospects, payoffs = outcome

    def hand_equity(index: int) -> HandEquity:
        fields = _about_hand(outcome, index, explain)
        fields["wins"], fields["ties"] = tally.wins_and_ties(index)
        fields["equity"] = tally.equity(index)
        fields["margin"] = None if seed is None else 0.0 if showdown else tally.margin(index)
        if game.second_half:
            fields = _by_half(tally, index) | fields
        return record_of(HandEquity, fields)

    count = len(table.players)
    hands = rows(hand_equity, count, _batches(outcome, hand_equity)) if showdown else None
    fields = {
        "line": table.line if with_line else None,
        "exact": seed is None,
        "deals": tally.deals,
        "ties": tally.split_pots,
        "seed": dealt_with if seed is None else seed,
        "board": game.deck.spell(table.board) or None,
        "hands": hands or tuple(map(hand_equity, range(count))),
    }
    equity = record_of(Equity, fields)
    if payoffs:
        from handrank.judging.equity.stakes import with_chips

        equity = with_chips(equity, payoffs, tally, is_sample=not (seed is None or showdown))
    view = EquityView(game, table, showdown, explain)
    if deal:
        from handrank.judging.equity.explain import explanation_of

        view.working = list(explanation_of(equity, table, deal, prospects))
    return equity._with(view)


def _batches(outcome: Outcome, row: Callable[[int], HandEquity]) -> Batches | None:
    if not (outcome.showdown and (alike := outcome.showdown.alike) and alike.is_by_ranks):
        return None

    def batches() -> Iterator[Batch]:
        names = outcome.table.each_name()
        for batch in alike.batches(lambda index: entries_of(row(index))):
            yield batch | {"name": list(islice(names, len(batch["name"])))}

    return batches


def _by_half(tally: Tally, index: int) -> dict[str, Any]:
    low = tally.low_equity(index)
    return {"high": max(tally.equity(index) - low, 0.0), "low": low}


def _about_hand(outcome: Outcome, index: int, explain: bool) -> dict[str, Any]:
    """The fields of its `HandEquity` that don't come from the tally."""
    player, spell = outcome.table.players[index], outcome.game.deck.spell
    fields: dict[str, Any] = {"name": player.name, "cards": spell(player.cards)}
    if outcome.showdown:
        return fields | outcome.showdown.about_hand(index, explain)
    if player.range:
        count = player.range.size(outcome.game.deck)
        fields |= {"cards": (player.range.text,), "combinations": count}
    elif (board := outcome.table.board) and all_known(held := player.cards + board):
        hand = Hand(outcome.game, cast(Cards, held), len(board))
        fields |= about_known(hand)
    if outcome.prospects:
        categories, outs, _ = outcome.prospects[index]
        fields |= {"categories": categories, "outs": None if outs is None else spell(outs)}
    return fields
