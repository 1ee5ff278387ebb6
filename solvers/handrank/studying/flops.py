"""The equities on every flop, and their sums by texture."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from handrank.cards.spelling import name_of
from handrank.deals import FLOP_SIZE, UNKNOWN, Spot
from handrank.engine import costs
from handrank.engine.breakdown_sums import BreakdownSums
from handrank.engine.census import ways_from
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import FLOPS, Job
from handrank.engine.planner import quickest
from handrank.engine.run import simulate
from handrank.engine.tally import margin_of
from handrank.errors import InputError
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.rules.game import Game
from handrank.studying.flops_result import Flop, Flops, FlopsView, Texture

COUNT_SECONDS, SAMPLE_SECONDS, MOST_TRIALS = 100, 10, 20_000_000
_HIGH_CARDS = 5
"""So many ranks have a texture of their own, such as `ace high`."""


def flops_of(game: Game, table: Spot, effort: Effort) -> Flops:
    if game.board < FLOP_SIZE or set(table.board) != {UNKNOWN}:
        found = (
            "some of the board is given" if game.board >= FLOP_SIZE else f"{game.name} has no flop"
        )
        raise InputError(f"{found}; expected a board of three or more cards, all of them to come")
    deal = DealSpace(game, table)
    job, parts = Job(deal, FLOPS), BreakdownSums(deal)
    tally, seed = simulate(job, _effort_for(job, effort), parts.add, COUNT_SECONDS)
    cards = multisets.listed(game.deck.card_codes, FLOP_SIZE)[::-1, ::-1]
    kinds, ways = (
        deal.symmetry.kinds(cards),
        ways_from(np.bincount(deal.stock, minlength=game.deck.card_codes), cards),
    )
    sums = np.array([[np.bincount(kinds, row[::-1]) for row in each] for each in parts.by_flop])
    firsts = np.sort(np.unique(kinds, return_index=True)[1])
    firsts = firsts[sums[0, 0, kinds[firsts]] > 0]
    cards, sums, counts = (
        cards[:, firsts],
        sums[..., kinds[firsts]],
        np.bincount(kinds, ways)[kinds[firsts]],
    )
    whole = sums[0, 0].sum()

    def figures(part: Array) -> dict[str, Any]:
        """`part` has the three sums of each seat."""
        return {
            "chance": float(part[0, 0] / whole),
            "equities": tuple((part[:, 1] / part[:, 0]).clip(0, 1).tolist()),
            "margins": None if seed is None else tuple(margin_of(*part.T).tolist()),
        }

    rows = zip(cards.T.tolist(), counts.tolist(), np.moveaxis(sums, -1, 0), strict=True)
    textures = (
        (name, sums[..., has].sum(axis=-1)) for name, has in _textures(game, cards) if has.any()
    )
    overall = figures(sums.sum(axis=-1))
    return Flops(
        exact=seed is None,
        deals=tally.deals,
        seed=seed,
        equities=overall["equities"],
        margins=overall["margins"],
        textures=tuple(Texture(name=name, **figures(part)) for name, part in textures),
        flops=tuple(
            Flop(board=game.deck.spell(it), count=round(n), **figures(part)) for it, n, part in rows
        ),
    )._with(FlopsView(game, table))


def _effort_for(job: Job, effort: Effort) -> Effort:
    """A sample is spread over every flop, so it needs more trials than one equity does."""
    if effort.trials or effort.exact:
        return effort
    if effort.exact is None and quickest(job, effort.method)[1] <= COUNT_SECONDS:
        return Effort(exact=True, jobs=effort.jobs, method=effort.method)
    trials = min(round(SAMPLE_SECONDS / costs.a_trial(job)) + 1, MOST_TRIALS)
    return Effort(trials, seed=effort.seed, jobs=effort.jobs)


def _textures(game: Game, cards: Array) -> Iterator[tuple[str, Array]]:
    """Each flop has one texture for its suits, one for its pairs and one for its top card."""
    deck = game.deck
    value_of = np.array([deck.values.get(it, 0) for it in deck.labels_of(range(deck.card_codes))])
    values, suits = np.sort(value_of[cards], axis=0), np.sort(deck.suit_of(cards), axis=0)
    is_natural = (cards != deck.joker_code).all(axis=0)
    in_suit, of_rank = ((each[1:] == each[:-1]).sum(axis=0) for each in (suits, values))
    for names, repeats in (
        (["rainbow", "two-tone", "monotone"], in_suit),
        (["unpaired", "paired", "trips"], of_rank),
    ):
        yield from ((name, is_natural & (repeats == count)) for count, name in enumerate(names))
    has_low_ace = game.wheel and deck.has_high_ace
    is_wheel = (
        has_low_ace
        & (values[2] == deck.values[deck.ranks[-1]])
        & (values[1] < deck.lowest + game.size - 1)
    )
    yield (
        "connected",
        is_natural & (of_rank == 0) & ((values[2] - values[0] < game.size) | is_wheel),
    )
    for label in deck.ranks[::-1][:_HIGH_CARDS]:
        yield f"{name_of(label, deck.ranks)} high", is_natural & (values[2] == deck.values[label])
    yield "lower", is_natural & (values[2] <= deck.values[deck.ranks[-1]] - _HIGH_CARDS)
    yield "with a joker", ~is_natural
