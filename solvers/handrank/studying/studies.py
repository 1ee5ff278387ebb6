"""A table in depth: each seat's equity by what it holds and by the next card, and what it hits."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from handrank.cards.deck import Deck
from handrank.deals import Spot, Written
from handrank.engine.breakdown_sums import (
    classes_in,
    combos_numbered,
    filled,
    is_broken_down,
    pooled,
)
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.strengths import scored
from handrank.engine.tally import margin_of
from handrank.feedback import note
from handrank.judging.equity.compute import Outcome, equity_of, outcome_of
from handrank.lookup import multisets
from handrank.lookup.multisets import Array, sorted_rows
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game, by_category
from handrank.showing.records import fields_of
from handrank.studying.breaking_down import BrokenDown, break_down
from handrank.studying.features import features_of
from handrank.studying.live_hands import LiveHands, live_hands
from handrank.studying.made_hands import by_shapes, made_by
from handrank.studying.study_result import HandStudy, Shares, Study
from handrank.studying.study_view import StudyView


def study_of(game: Game, table: Spot, effort: Effort) -> Study:
    deal = DealSpace(game, table)
    breakdown = tally, seed, parts = break_down(deal, effort)
    outcome = outcome_of(game, table, effort) if table.known else Outcome(game, table, tally, seed)
    equity = equity_of(outcome)
    cards = np.flatnonzero(parts.by_next[0][0])[::-1]
    spelt, by_next = game.deck.spell(cards.tolist()), [each[:, cards] for each in parts.by_next]
    hands = []
    for seat, hand in enumerate(equity.hands):
        found = _by_holding(deal, table, breakdown, seat)
        if seed is not None and deal.next_slots:
            found.setdefault("margins", {})["next"] = _margins(spelt, by_next[seat])
        ends = by_category(game, tally.chances_of(seat))
        hands.append(HandStudy(**fields_of(hand), **found, ends=ends))
    equities = zip(*(_equities(spelt, each).values() for each in by_next), strict=True)
    return Study(
        **fields_of(replace(equity, hands=tuple(hands))),
        next=dict(zip(spelt, equities, strict=True)) or None,
        next_chances=_chances(spelt, by_next[0]) or None,
    )._with(StudyView(game, table, outcome.showdown))


def _by_holding(deal: DealSpace, table: Spot, breakdown: BrokenDown, seat: int) -> dict[str, Any]:
    """Returns the fields of a `HandStudy` that come from what the seat holds."""
    if not is_broken_down(deal, seat):
        note(f"hand {seat + 1} has too many combinations to list")
        return {}
    game, sums, pools = deal.game, breakdown.parts.by_holding[seat], np.ones(1)
    if breakdown.seed is not None or not deal.next_slots:
        sums, pools = pooled(deal, sums, len(deal.slots_of(seat)))
    numbers = np.flatnonzero(sums[0])[::-1]
    hands, sums = combos_numbered(deal, seat, numbers), sums[:, numbers]
    ordered = np.array(sorted_rows(hands)[::-1])
    names, (classes, which) = spelt_hands(game.deck, ordered), classes_in(game.deck, ordered)
    by_class = np.array([np.bincount(which, row) for row in sums])
    found: dict[str, Any] = {
        "by_combination": _equities(names, sums),
        "by_class": _equities(classes, by_class),
        "chances": _chances(names, sums),
    }
    if breakdown.seed is not None:
        margins = _margins(names, sums * pools[numbers]), _margins(classes, by_class)
        found["margins"] = dict(zip(found, margins, strict=False))
    board = [card for card in table.board if isinstance(card, int)]
    live = live_hands(game, table, seat, _cards_of_others(table, seat))
    if board and can_be_judged(game, len(hands), len(board)):
        chances = sums[0] / sums[0].sum()
        if len(board) < game.board:
            found |= _held_now(game, hands, board, chances)
        if not game.scoring or game.scoring.categories:
            found |= _features(by_shapes(game), live, board, hands, chances)
    return found | {"live": live.count()}


def _cards_of_others(table: Spot, seat: int) -> Written:
    others = [player for index, player in enumerate(table.players) if index != seat]
    return tuple(card for player in others for card in player.cards)


def spelt_hands(deck: Deck, hands: Array) -> list[str]:
    """Wide seats have many of the same names, so one string serves for all."""
    spellings = np.array([deck.spellings.get(card, "") for card in range(deck.card_codes)], "U2")
    joined = np.ascontiguousarray(spellings.take(hands.T)).view(f"U{2 * len(hands)}")
    return list(map(sys.intern, joined.ravel().tolist()))


def _held_now(game: Game, hands: Array, board: list[int], chances: Array) -> dict[str, Shares]:
    whole = np.vstack([hands, filled(board, hands[:0])])
    [strengths], levels = scored(game, [whole], len(board))
    by_level = {it: min(chance, 1.0) for it, chance in levels.counted(strengths, chances).items()}
    return {"holds": by_category(game, by_level)}


def _features(
    game: Game, live: LiveHands, board: list[int], dealt: Array, chances: Array
) -> dict[str, Any]:
    """`dealt` are those of the live hands that the other seats leave, with their `chances`."""
    features = features_of(game, live.cards, board, made_by(game, live.cards, board))
    ours, theirs = (multisets.number_of(game.deck.card_codes, it) for it in (live.cards, dealt))
    places = (order := ours.argsort())[ours.searchsorted(theirs, sorter=order)]
    return {
        "features": {
            it: min(float(chances[has[places]].sum()), 1.0) for it, has in features.items()
        },
        "feature_counts": {name: live.count(has) for name, has in features.items()},
    }


def _equities(names: Sequence[str], sums: Array) -> Shares:
    return dict(zip(names, (sums[1] / sums[0]).clip(0, 1).tolist(), strict=True))


def _chances(names: Sequence[str], sums: Array) -> Shares:
    return dict(zip(names, (sums[0] / sums[0].sum()).tolist(), strict=True))


def _margins(names: Sequence[str], sums: Array) -> Shares:
    return dict(zip(names, margin_of(*sums).tolist(), strict=True))
