"""Finding each hand's equity in a spot.

`judge_spot` gets the counts: from a showdown if every card is known, or else from the engine.
`equity_of` then makes the result, which is a view of those counts.

A *spot* is one situation: the players' cards or ranges, the board, dead cards and stakes. The
counts are a `Tally`, which says how often each hand won each share of the pot. `Effort` has the
user's options, such as `trials`, `seed` and `explain`.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from handrank.cards.deck import Cards
from handrank.deals import Spot, all_known
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import CLAIMS, LEVELS, Job, Wants
from handrank.engine.run import simulate
from handrank.engine.tally import Tally
from handrank.judging.equity.result import Equity, HandEquity
from handrank.judging.equity.view import EquityView
from handrank.judging.showdown.places import Showdown, fields_of_known_hand, show_down
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.showing.records import ColumnSlice, json_items_of, record_of, rows_of

if TYPE_CHECKING:
    from handrank.judging.equity.explain import Explanation
    from handrank.stakes.payoffs import Payoffs


class Judgement(NamedTuple):
    """All that was found out about a spot."""

    game: Game
    spot: Spot
    tally: Tally
    seed: int | None = None
    """The seed of a sample; None if the tally is exact."""
    showdown: Showdown | None = None
    """The hands' places, if every card is known."""
    payoffs: "Payoffs | None" = None
    """If the spot has stakes, what each player gets from each way that a deal can end."""
    explanation: "Explanation | None" = None
    """Each hand's categories and outs, if those were asked for and there are cards to come."""


def equity_at(game: Game, spot: Spot, effort: Effort, dealt_with: int | None = None) -> Equity:
    """Returns each hand's equity. `dealt_with` is the seed that shuffled the spot, if one did."""
    return equity_of(judge_spot(game, spot, effort), effort.explain, dealt_with=dealt_with)


def judge_spot(game: Game, spot: Spot, effort: Effort, similar_spots: int = 1) -> Judgement:
    """Counts or samples a spot's deals; or if every card is known, just ranks its hands.

    `similar_spots` is how many such spots the caller has, counting this one. The more there are,
    the more it pays to load compiled code.
    """
    payoffs = _payoffs_of(game, spot) if spot.stakes else None
    if spot.is_known:
        return _judge_known_spot(game, spot, effort, payoffs)
    space = DealSpace(game, spot)
    # `CLAIMS` counts who wins what share of the pot, and `LEVELS` each hand's categories too.
    wants: Wants = LEVELS if effort.explain else CLAIMS
    # For side pots and prizes, the engine also notes how the hands compare, taken in these orders.
    orders = payoffs.orders if payoffs else ()
    tally, seed = simulate(Job(space, wants, similar_spots, orders), effort)
    explanation = None
    if effort.explain:
        from handrank.judging.equity.explain import Explanation

        explanation = Explanation(space, tally)
    return Judgement(game, spot, tally, seed, None, payoffs, explanation)


def _judge_known_spot(
    game: Game, spot: Spot, effort: Effort, payoffs: "Payoffs | None"
) -> Judgement:
    """Judges a spot once. If trials were asked for, each of them has that same result."""
    showdown = show_down(game, spot)
    tally = showdown.tally(deals=effort.trials or 1)
    if payoffs:  # An outcome says who beat whom, to settle side pots. Here every deal has the same.
        tally.outcomes[payoffs.outcome(showdown.strengths())] = tally.deals
    seed = effort.seed if effort.trials else None
    return Judgement(game, spot, tally, seed, showdown, payoffs)


def _payoffs_of(game: Game, spot: Spot) -> "Payoffs":
    """Returns the payoffs of a spot with stakes. Their code is imported only for such a spot."""
    from handrank.stakes.payoffs import Payoffs

    assert spot.stakes
    return Payoffs(spot.stakes, len(spot.players), len(game.halves))


def equity_of(
    judgement: Judgement,
    explain: bool = False,
    with_line: bool = False,
    dealt_with: int | None = None,
) -> Equity:
    """Returns the result for a spot that has been judged.

    `with_line` adds the spot's line number, for a file of several. `dealt_with` is the seed that
    shuffled the spot, if one did.
    """
    game, spot, tally, seed, showdown, payoffs, explanation = judgement
    make_hand = partial(_hand_equity, judgement, explain)
    if showdown:
        # A showdown may have a million hands, so they are made only when they are read.
        # If they were judged in an array and grouped by ranks, their JSON can skip even that.
        is_sliced = showdown.alike is not None and showdown.alike.is_by_ranks
        slices = partial(_slices_of_hands, judgement, explain) if is_sliced else None
        hands = rows_of(make_hand, len(spot.players), slices)
    else:
        hands = tuple(map(make_hand, range(len(spot.players))))
    # `record_of` skips `__init__`. The record derives its other fields from the private attributes.
    attributes = {
        "line": spot.line if with_line else None,
        "exact": seed is None,
        "deals": tally.deals,
        "seed": dealt_with if seed is None else seed,
        "hands": hands,
        "_tally": tally,
        "_deck": game.deck,
        "_board": spot.board,
    }
    equity = record_of(Equity, attributes)
    view = EquityView(game, spot, showdown, explain)
    if payoffs:
        from handrank.judging.equity.stakes import with_chips

        # A showdown has a seed if trials were asked for, but nothing in it is left to chance.
        equity = with_chips(equity, payoffs, tally, is_sample=seed is not None and not showdown)
    if explanation:
        view.explanation = list(explanation.blocks(equity))
    return equity._with_view(view)


def _hand_equity(judgement: Judgement, explain: bool, index: int) -> HandEquity:
    """Returns one hand's result. Its wins, ties and equity are left to be derived from the tally.

    Fields that need the rule, such as the category, are worked out now, since a program may change
    the rule afterwards. A range's size is too, so that the result needn't keep the range's combos.
    """
    game, spot, tally, seed, showdown, _, explanation = judgement
    player = spot.players[index]
    attributes: dict[str, Any] = {
        "name": player.name,
        "_tally": tally,
        "_index": index,
        "_deck": game.deck,
        "_cards": player.cards,
    }
    if seed is not None:  # It is a sample, though every trial of a showdown is the same.
        attributes["margin"] = 0.0 if showdown else tally.margin(index)
    if game.second_half:  # The pot is split between high and low.
        low = tally.low_equity(index)
        attributes |= {"high": max(tally.equity(index) - low, 0.0), "low": low}

    if showdown:
        attributes |= showdown.fields_of_hand(index, explain)
    elif player.range:
        attributes["cards"] = (player.range.text,)
        attributes["combinations"] = player.range.size(game.deck)
    elif spot.board and all_known(spot.board + player.cards):
        # This hand is complete, though another is not. So it has a category, but no place.
        cards = cast(Cards, player.cards + spot.board)
        attributes |= fields_of_known_hand(Hand(game, cards, len(spot.board)))
    if explanation:
        attributes |= explanation.fields_of_hand(index)
    return record_of(HandEquity, attributes)


def _slices_of_hands(judgement: Judgement, explain: bool) -> Iterator[ColumnSlice]:
    """Yields the JSON of a long showdown's hands, without making a record for each.

    A slice is some rows, as a list of values for each key. Equally strong hands share most of their
    values, so each hand's own name is put in afterwards.
    """
    assert judgement.showdown
    assert judgement.showdown.alike

    def json_of_hand(index: int) -> dict[str, Any]:
        return json_items_of(_hand_equity(judgement, explain, index))

    names = judgement.spot.each_name()
    for hands in judgement.showdown.alike.column_slices(json_of_hand):
        row_count = len(hands["name"])
        yield hands | {"name": list(islice(names, row_count))}
