"""This module does the job of `study`: it turns a spot's breakdown into figures for each seat.

A *spot* is one situation, and a *seat* is a player's own cards. The engine goes through the deals
once, and keeps three *sums* for each combo of each seat, and for each card that can come next:

    weight     how many deals had it, allowing for the weights in ranges
    shares     how much of the pot the seat won in those deals
    squares    in a sample, the sum of each share squared, from which a margin follows

If a seat held `AsKs` in 990 deals and won 495 pots in them, that combo's equity is 50%. If there
were 9,900 deals in all, its chance is 10%. A *class* such as `AKs` adds up the sums of its combos.

A *feature* is a kind of pair or draw, such as `top pair`. A seat's *live* combos are those that the
known cards leave it. `space.next_slots` is empty unless a single card comes next, as on a flop.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from handrank.deals import Spot
from handrank.engine.breakdown_sums import (
    combos_numbered,
    has_sums_by_combo,
    pooled_over_suits,
    starting_hand_classes,
)
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.tally import margin_of
from handrank.feedback import note
from handrank.judging.equity.compute import Judgement, equity_of, judge_spot
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game, amounts_by_category
from handrank.showing.records import fields_of
from handrank.studying.breaking_down import break_down
from handrank.studying.combos import (
    CombosOnBoards,
    LiveCombos,
    highest_card_first,
    known_board,
    live_beside_opponents,
    spell_combos,
)
from handrank.studying.hits import categories_now
from handrank.studying.study_result import HandStudy, Shares, Study, StudyView
from handrank.studying.vocabulary import Hands, has_features

_StudyFields = dict[str, Any]
"""Some of the fields of a `HandStudy`, by name. Those that don't apply are left out."""

# The rows of an array of sums. The third has the squares.
_WEIGHT = 0
_SHARES = 1


class _NamedSums(NamedTuple):
    """One seat's sums for some combos, classes or next cards."""

    names: Sequence[str]
    sums: Array
    """The three rows of sums, with a column for each name."""

    def equities(self) -> Shares:
        """Returns the seat's mean share of the pot, in the deals that have each name."""
        # A sum of floats may stray just outside its true limits.
        return self._by_name((self.sums[_SHARES] / self.sums[_WEIGHT]).clip(0, 1))

    def chances(self) -> Shares:
        """Returns each name's share of the deals."""
        return self._by_name(self.sums[_WEIGHT] / self.sums[_WEIGHT].sum())

    def margins(self) -> Shares:
        """Returns the 95% margin of each sampled equity."""
        return self._by_name(margin_of(*self.sums))

    def _by_name(self, figures: Array) -> Shares:
        return dict(zip(self.names, figures.tolist(), strict=True))


def study_of(game: Game, spot: Spot, effort: Effort) -> Study:
    """Returns a spot's equities, with each seat's broken down by combo and by next card."""
    space = DealSpace(game, spot)
    tally, seed, sums = break_down(space, effort)
    is_sample = seed is not None  # An exact count has no seed.
    # A spot with no unknown cards is shown as a showdown, which needs more than a tally.
    judged = judge_spot(game, spot, effort) if spot.is_known else Judgement(game, spot, tally, seed)
    equity = equity_of(judged)
    by_next_card = _sums_by_next_card(game, sums.by_next)

    hands = []
    for seat, hand in enumerate(equity.hands):
        fields = _combo_fields(space, spot, seat, sums.by_combo[seat], is_sample)
        fields["ends"] = amounts_by_category(game, tally.chances_of(seat))
        if is_sample and space.next_slots:
            fields.setdefault("margins", {})["next"] = by_next_card[seat].margins()
        hands.append(HandStudy(**fields_of(hand), **fields))

    return Study(
        **fields_of(replace(equity, hands=tuple(hands))),
        next=_equities_after_each_card(by_next_card) or None,
        next_chances=by_next_card[0].chances() or None,
    )._with_view(StudyView(game, spot, judged.showdown))


def _sums_by_next_card(game: Game, sums_by_seat: list[Array]) -> list[_NamedSums]:
    """Returns each seat's sums for the cards that came next in some deal, the highest first.

    Each array in `sums_by_seat` has a column for every card's code. Before the flop and on a full
    board there is no next card, so no column has any weight.
    """
    cards = np.flatnonzero(sums_by_seat[0][_WEIGHT])[::-1]
    names = game.deck.spell(cards.tolist())
    return [_NamedSums(names, sums[:, cards]) for sums in sums_by_seat]


def _equities_after_each_card(by_next_card: list[_NamedSums]) -> dict[str, tuple[float, ...]]:
    """Returns the equities of all the seats, by the name of each next card."""
    by_seat = [sums.equities().values() for sums in by_next_card]
    by_card = zip(*by_seat, strict=True)
    return dict(zip(by_next_card[0].names, by_card, strict=True))


def _combo_fields(
    space: DealSpace, spot: Spot, seat: int, sums: Array, is_sample: bool
) -> _StudyFields:
    """Returns a seat's equities by combo and by class, their margins, and what it has hit so far.

    `sums` has a column for each combo that could fill the seat's unknown cards.
    """
    if not has_sums_by_combo(space, seat):
        note(f"hand {seat + 1} has too many combos to list their equities")
        return {}

    # A *pool* is the combos that differ only in suits that nothing in the spot tells apart. Sharing
    # their sums makes a sample more precise. A count with no next card needs it too, since that
    # may have dealt just one of the boards that differ only in those suits.
    pool_sizes = np.ones(sums.shape[1])
    if is_sample or not space.next_slots:
        unknown_count = len(space.slots_of(seat))
        sums, pool_sizes = pooled_over_suits(space, sums, unknown_count)

    deck = space.game.deck
    numbers = np.flatnonzero(sums[_WEIGHT])[::-1]  # These combos were dealt; the highest is first.
    sums = sums[:, numbers]
    combos = combos_numbered(space, seat, numbers)
    sorted_combos = highest_card_first(combos)
    by_combo = _NamedSums(spell_combos(deck, sorted_combos), sums)
    class_names, class_of_combo = starting_hand_classes(deck, sorted_combos)
    by_class = _NamedSums(class_names, np.array([np.bincount(class_of_combo, row) for row in sums]))

    fields: _StudyFields = {
        "by_combination": by_combo.equities(),
        "by_class": by_class.equities(),
        "chances": by_combo.chances(),
    }
    if is_sample:
        # A combo's equity rests on the deals of its whole pool, so its margin does too.
        by_pool = _NamedSums(by_combo.names, sums * pool_sizes[numbers])
        fields["margins"] = {"by_combination": by_pool.margins(), "by_class": by_class.margins()}
    chances = sums[_WEIGHT] / sums[_WEIGHT].sum()
    return fields | _board_fields(space.game, spot, seat, combos, chances)


def _board_fields(game: Game, spot: Spot, seat: int, combos: Array, chances: Array) -> _StudyFields:
    """Returns the fields that say what a seat has on the board so far.

    `combos` has a column of cards for each combo that was dealt, and `chances` has its chance.
    """
    live = live_beside_opponents(game, spot, seat)
    fields: _StudyFields = {"live": live.total()}

    board = known_board(spot)
    if not (board and can_be_judged(game, len(combos), len(board))):
        return fields
    if len(board) < game.board:  # On a full board, this would only repeat the showdown's figures.
        fields["holds"] = categories_now(game, CombosOnBoards.on_one_board(combos, board), chances)
    if has_features(game):
        fields |= _feature_fields(game, live, board, combos, chances)
    return fields


def _feature_fields(
    game: Game, live: LiveCombos, board: list[int], dealt: Array, chances: Array
) -> _StudyFields:
    """Returns how many of the live combos have each feature, and how often the seat has it.

    `dealt` has the combos that came up in some deal, whose `chances` are given. They may be fewer
    than the live ones, because of a sample's luck or the cards in other seats' ranges.
    """
    features = Hands(game, CombosOnBoards.on_one_board(live.cards, board)).features()
    live_indexes = _indexes_among(game, live.cards, dealt)
    shares = {}
    counts = {}
    for name, has_feature in features.items():
        shares[name] = min(float(chances[has_feature[live_indexes]].sum()), 1.0)
        counts[name] = live.total_of(has_feature)
    return {"features": shares, "feature_counts": counts}


def _indexes_among(game: Game, all_combos: Array, some_combos: Array) -> Array:
    """Returns the column of `all_combos` that has the same cards as each of `some_combos`."""
    all_numbers = multisets.number_of(game.deck.card_codes, all_combos)
    some_numbers = multisets.number_of(game.deck.card_codes, some_combos)
    order = all_numbers.argsort()
    return order[all_numbers.searchsorted(some_numbers, sorter=order)]
