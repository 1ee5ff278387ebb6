"""This module ranks the *holds* of a hand: each choice of cards to keep.

Each hold leaves a spot with some unknown cards. The engine counts or samples that spot's deals, and
an *objective* (the thing that the player is after) turns them into the hold's value. In Jacks or
Better, holding four to a royal flush is worth three times as much as the flush that it breaks up:

>>> for choice in handrank.advise("jacks-or-better", "Ah Kh Qh Jh 9h").choices[:2]:
...     print(*choice.hold, round(choice.value, 2))
Ah Kh Qh Jh 18.43
Ah Kh Qh Jh 9h 6.0
"""

from handrank.advice.hold_values import (
    SHARE_BEATEN,
    HoldValue,
    LevelObjective,
    MeanPayout,
    MeanScore,
    Objective,
    PotShare,
    ShareBeaten,
)
from handrank.advice.holds import Hold, holds_of, random_player
from handrank.advice.result import Advice, AdviceView, Decision
from handrank.cards.deck import Cards
from handrank.deals import UNKNOWN, HandToPlay, Player, Spot
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import Job
from handrank.engine.run import simulate_each
from handrank.errors import InputError
from handrank.feedback import note, option
from handrank.rules.game import Game

_VALUING_HOLDS = "valuing each hold"
"""The label of the progress bar."""


def advice_on_holds(
    game: Game,
    hand: HandToPlay,
    effort: Effort,
    draws: int = 1,
    payout: MeanPayout | None = None,
    by_share: bool = False,
) -> Advice:
    """Returns the holds of a hand with their values, the best first.

    A hold's value is the first of these that applies:

    1. its equity against the hand's opponent;
    2. its mean `payout`;
    3. its mean score, in a game with points, unless `by_share` says to ignore those;
    4. for a seat, its equity against a random seat;
    5. the share of all hands that the final hand beats.
    """
    objective = _objective_for(game, hand, payout, by_share)
    if hand.is_seat and not objective:
        hand = hand._replace(opponent=random_player(game.dealt_size))
        objective = _objective_for(game, hand, payout, by_share)

    holds = holds_of(game, hand)
    if draws > 1:
        values = _values_with_several_draws(game, hand, holds, draws, objective)
        if effort.trials:
            note("several draws are always counted, so nothing is sampled")
    else:
        objective = objective or _share_beaten(game, len(hand.cards), effort)
        values = _values_of(game, [hold.spot for hold in holds], objective, effort)

    choices = [_decision(game, hold, value) for hold, value in zip(holds, values, strict=True)]
    lowest_is_best = objective is not None and objective.lowest_is_best
    choices.sort(key=lambda choice: choice.value, reverse=not lowest_is_best)
    is_exact = all(value.is_exact for value in values)
    advice = Advice(
        pays=payout.by_name if payout else None,
        exact=is_exact,
        seed=None if is_exact else effort.seed,
        choices=tuple(choices),
    )
    unit = objective.unit if objective else SHARE_BEATEN
    paytables = [payout.in_words] if payout else []
    return advice._with_view(AdviceView(game, hand, unit, paytables, draws=draws))


def pat_value(game: Game, cards: Cards, effort: Effort) -> float:
    """Returns the share of all hands that these cards beat, if they stand pat. A tie is half."""
    objective = _share_beaten(game, len(cards), effort)
    [value] = _values_of(game, [Spot((Player("", tuple(cards)),))], objective, effort)
    return value.mean


def _objective_for(
    game: Game, hand: HandToPlay, payout: MeanPayout | None, by_share: bool
) -> Objective | None:
    """Returns what a hand is played for, or None if it has no opponent, payout or score."""
    if hand.opponent:
        is_random = not hand.opponent.range and set(hand.opponent.cards) == {UNKNOWN}
        return PotShare("a random hand" if is_random else hand.opponent.written(game.deck))
    if payout:
        return payout
    if game.scoring and not by_share:
        return MeanScore(game)
    return None


def _share_beaten(game: Game, size: int, effort: Effort) -> ShareBeaten:
    """Returns the objective of beating other hands, for which it ranks every hand of this size.

    An exact ranking is kept in the game, since `play` needs it at every move.
    """
    key = (_share_beaten, size)
    kept: ShareBeaten | None = game.caches.get(key)
    if kept and not effort.trials:
        return kept
    job = Job(DealSpace(game, Spot((random_player(size),))), ShareBeaten.wants)
    [every_hand] = simulate_each([job], effort, "ranking every hand")
    objective = ShareBeaten(every_hand)
    if objective.is_exact:
        game.caches[key] = objective
    return objective


def _values_of(
    game: Game, spots: list[Spot], objective: Objective, effort: Effort
) -> list[HoldValue]:
    """Counts or samples the deals of each spot, and returns their value to its first player."""
    jobs = [Job(DealSpace(game, spot), objective.wants) for spot in spots]
    simulations = simulate_each(jobs, effort, _VALUING_HOLDS)
    return [objective.value(simulation) for simulation in simulations]


def _values_with_several_draws(
    game: Game, hand: HandToPlay, holds: list[Hold], draws: int, objective: Objective | None
) -> list[HoldValue]:
    """Returns each hold's value if more draws follow it, or refuses a hand that can't have them."""
    # That module needs NumPy, which takes longer to load than a small job takes.
    from handrank.advice.several_draws import values_after_draws

    if hand.is_seat or not game.deck.endless:
        why = "this is a seat" if hand.is_seat else "the discards would change the later draws"
        raise InputError(
            f"{option('draws')} is {draws}, but {why}; expected a whole hand of dice, or of"
            " another deck that never runs out"
        )
    payout_or_score = objective if isinstance(objective, LevelObjective) else None
    return values_after_draws(game, hand, holds, draws, payout_or_score)


def _decision(game: Game, hold: Hold, value: HoldValue) -> Decision:
    """Returns a hold as the user sees it: with its cards spelt, and their places counted from 1."""
    return Decision(
        hold=game.deck.spell(hold.cards),
        places=tuple(place + 1 for place in hold.places) if game.ordered else None,
        value=value.mean,
        margin=value.margin,
    )
