"""This module ranks the *holds* of a hand: each choice of cards to keep.

Each hold leaves a *spot*: a situation with some unknown cards. The engine goes through the ways to
deal those cards, and an *objective* (the thing that the player is after) turns the counts into the
hold's value. An `Effort` says whether the engine is to count every deal or take a sample.

A hand to play is either a whole hand, whose discards are replaced; or a *seat* with too many cards,
as in cribbage or pineapple, whose discards are not.

In Jacks or Better, holding four to a royal flush is worth three times as much as the flush that it
breaks up:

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

    `draws` is how many draws are still to come, as with dice that may be rolled again twice.
    """
    objective = _objective_for(game, hand, payout, by_share)  # Cases 1 to 3.
    if hand.is_seat and not objective:  # Case 4.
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
    """Returns the share of all hands that these cards beat, if they stand pat. A tie is half.

    In `play`, this is the strength by which a hand is bet after the draw.
    """
    objective = _share_beaten(game, len(cards), effort)
    spot = Spot(players=(Player(name="", cards=tuple(cards)),))
    [value] = _values_of(game, [spot], objective, effort)
    return value.mean


def _objective_for(
    game: Game, hand: HandToPlay, payout: MeanPayout | None, by_share: bool
) -> Objective | None:
    """Returns what a hand is played for, or None if it has no opponent, payout or score.

    With `by_share`, a game's points are ignored, so they don't count as a score.
    """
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
    wants_sample = bool(effort.trials)
    if kept and not wants_sample:
        return kept
    unknown_hand = Spot(players=(random_player(size),))
    job = Job(DealSpace(game, unknown_hand), ShareBeaten.wants)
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
    """Returns each hold's value if more draws follow it.

    Raises `InputError` unless this is a whole hand from an *endless* deck, such as dice.
    """
    # This import is late because it loads NumPy, which takes longer than a small job does.
    from handrank.advice.several_draws import values_after_draws

    if hand.is_seat or not game.deck.endless:
        why = (
            "these are hole cards" if hand.is_seat else "the discards would change the later draws"
        )
        raise InputError(
            f"{option('draws')} is {draws}, but {why}; expected a complete hand of dice, or of"
            f" another deck that never runs out. For a single draw, leave out {option('draws')}"
        )
    # With None, the values are equities: against the hand's opponent, or else a random hand.
    payout_or_score = objective if isinstance(objective, LevelObjective) else None
    return values_after_draws(game, hand, holds, draws, payout_or_score)


def _decision(game: Game, hold: Hold, value: HoldValue) -> Decision:
    """Returns a hold as the user sees it, with its cards as text.

    If the order of the cards matters in the game, their places in the hand are given too, from 1.
    """
    return Decision(
        hold=game.deck.spell(hold.cards),
        places=tuple(place + 1 for place in hold.places) if game.ordered else None,
        value=value.mean,
        margin=value.margin,
    )
