"""Solves one spot of push or fold, from its stacks to its result."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from handrank.cards.classes import pairs_by_class
from handrank.engine.all_ins.chances import all_in_chances
from handrank.feedback import note, option
from handrank.lookup.multisets import Array
from handrank.reading.push_fold import Focus, PushFoldSpot
from handrank.rules.game import Game
from handrank.shoving.decisions import Turn, Turns, posted_by
from handrank.shoving.equilibrium import find_equilibrium
from handrank.shoving.result import PushFold, PushFoldDecision, PushFoldPlayer
from handrank.shoving.settling import Settler
from handrank.shoving.valuing import Valuer
from handrank.shoving.view import PushFoldView
from handrank.showing.grids import class_shares
from handrank.studying.range_text import range_text

_DECIMALS_IN_A_RANGE = 4
"""The decimals of a weight in a printed range. The solver's own need only two, but a user's range
may have one of a pair's six combos."""


def solve_push_fold(game: Game, spot: PushFoldSpot, seed: int, focus: Focus) -> PushFold:
    """Returns an equilibrium, with the decisions and hands that are in `focus`."""
    turns = Turns(posted_by(spot))
    held = dict(_held_turns(game, spot, turns))
    settler = Settler(spot)
    changes = settler.changes_by_group([group for group in turns.after if group])
    chances = all_in_chances(game, len(spot.stacks) > 2, seed)

    forced = {turn: np.ones(len(chances.first)) for turn in turns.every if turn.is_forced}
    big_blind = settler.value_of_a_big_blind
    valuer = Valuer(turns, changes, chances)
    strategy, gains, gap = find_equilibrium(valuer, turns.every, held | forced, big_blind)

    decisions = [
        _decision_of(game, spot, turn, played, turn_gains, chances.first, is_held=turn in held)
        for turn, played, turn_gains in zip(turns.every, strategy, gains.by_hand, strict=True)
        if not turn.is_forced
    ]
    decisions.sort(key=lambda decision: (decision.seat, decision.facing))
    values = (settler.values_before + gains.changes).tolist()
    result = PushFold(
        players=tuple(map(PushFoldPlayer, spot.names, map(float, spot.stacks), values)),
        decisions=tuple(_in_focus(decisions, focus)),
        gap=gap,
        seed=seed if chances.is_sampled else None,
    )
    view = PushFoldView(
        game=game,
        spot=spot,
        focus=focus,
        every_decision=decisions,
        values_before=settler.values_before.tolist(),
        big_blind=big_blind,
        all_in_already=turns.all_in_already,
    )
    return result._with_view(view)


def _in_focus(decisions: list[PushFoldDecision], focus: Focus) -> Iterator[PushFoldDecision]:
    for decision in decisions:
        if focus.seat in (None, decision.seat - 1):
            names = focus.hands or list(decision.hands)
            hands = {name: decision.hands[name] for name in names}
            gains = {name: decision.gains[name] for name in names}
            yield replace(decision, hands=hands, gains=gains)


def _held_turns(game: Game, spot: PushFoldSpot, turns: Turns) -> Iterator[tuple[Turn, Array]]:
    """Yields each turn whose range was given, with its chance of going all in by starting hand."""
    for name, ranges, is_first_in in ("shoves", spot.shoves, True), ("calls", spot.calls, False):
        for seat, weights in ranges.items():
            shares = class_shares(game.deck, weights)
            played = np.array([shares.get(hand, 0.0) for hand in pairs_by_class(game.deck)])
            own_turns = [
                turn
                for turn in turns.every
                if turn.seat == seat
                and not turn.is_forced
                and turns.is_first_in(turn) == is_first_in
            ]
            if not own_turns:
                never = "is never first in" if is_first_in else "never has an all-in to call"
                note(f"{option(name)} has no effect on {spot.names[seat]}, who {never}")
            yield from ((turn, played) for turn in own_turns)


def _decision_of(
    game: Game,
    spot: PushFoldSpot,
    turn: Turn,
    played: Array,
    gains: Array,
    chances: Array,
    is_held: bool,
) -> PushFoldDecision:
    """Returns one turn's record. The three arrays are by starting hand."""
    combos_by_hand = pairs_by_class(game.deck)
    hands = dict(zip(combos_by_hand, played.tolist(), strict=True))
    weights = {
        combo: weight
        for hand, combos in combos_by_hand.items()
        if (weight := round(hands[hand], _DECIMALS_IN_A_RANGE))
        for combo in combos
    }
    return PushFoldDecision(
        seat=turn.seat + 1,
        name=spot.names[turn.seat],
        facing=tuple(sorted(seat + 1 for seat in turn.facing)),
        held=is_held,
        range=range_text(game, weights, gone=(), as_chart=True),
        share=float(np.average(played, weights=chances)),
        hands=hands,
        gains=dict(zip(combos_by_hand, gains.tolist(), strict=True)),
    )
