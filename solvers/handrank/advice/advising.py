"""Ranking the ways to hold a hand."""

from handrank.advice.hold_values import (
    SHARE_BEATEN,
    HoldValue,
    Objective,
    Payout,
    PotShare,
    Score,
    ShareBeaten,
)
from handrank.advice.holds import Hold, holds_of
from handrank.advice.result import Advice, AdviceView, Decision
from handrank.cards.deck import Cards
from handrank.deals import UNKNOWN, HandToPlay, Player, Spot
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import STRENGTHS, Job
from handrank.engine.many_jobs import simulate_each
from handrank.errors import InputError
from handrank.feedback import note, option
from handrank.rules.game import Game

_DOING = "valuing each hold"


def advice_on(
    game: Game,
    holding: HandToPlay,
    effort: Effort,
    draws: int = 1,
    payout: Payout | None = None,
    by_share: bool = False,
) -> Advice:
    """Values each hold by the first that applies: the opponent, the `payout`, the score, a random
    seat, or the share of all hands beaten. With `by_share`, the score doesn't apply."""
    score = Score(game) if game.scoring and not by_share else None
    own_worth = None if holding.opponent else payout or score
    if holding.is_seat and not (own_worth or holding.opponent):
        holding = holding._replace(opponent=Player("", (UNKNOWN,) * game.dealt_size))
    holds, worth = holds_of(game, holding), own_worth or _against(game, holding.opponent)
    if draws > 1:
        values = _after_several(game, holding, holds, draws, own_worth)
        if effort.trials:
            note("several draws are always counted, so nothing is sampled")
    else:
        worth = worth or share_beaten(game, len(holding.cards), effort)
        jobs = [Job(DealSpace(game, hold.table), worth.wants) for hold in holds]
        values = list(map(worth.value, simulate_each(jobs, effort, _DOING)))
    sign = worth.sign if worth else 1
    choices = [
        Decision(
            hold=game.deck.spell(hold.cards),
            places=tuple(place + 1 for place in hold.places) if game.ordered else None,
            value=value.mean,
            margin=value.margin,
        )
        for hold, value in zip(holds, values, strict=True)
    ]
    is_exact = all(value.is_exact for value in values)
    terms = [payout.terms] if payout else []
    return Advice(
        pays=payout.by_name if payout else None,
        exact=is_exact,
        seed=None if is_exact else effort.seed,
        choices=tuple(sorted(choices, key=lambda choice: -sign * choice.value)),
    )._with(AdviceView(game, holding, worth.unit if worth else SHARE_BEATEN, terms, draws=draws))


def share_beaten(game: Game, size: int, effort: Effort) -> ShareBeaten:
    """The game keeps an exact one, since `play` needs it at every move."""
    if not (found := game.caches.get(key := (share_beaten, size))) or effort.trials:
        job = Job(DealSpace(game, Spot((Player("", (UNKNOWN,) * size),))), STRENGTHS)
        found = ShareBeaten(*simulate_each([job], effort, "ranking every hand"))
        if found.is_exact:
            game.caches[key] = found
    return found


def pat_value(game: Game, cards: Cards, effort: Effort) -> float:
    """Returns the share of all hands that these cards beat."""
    job = Job(DealSpace(game, Spot((Player("", tuple(cards)),))), STRENGTHS)
    [outcome] = simulate_each([job], effort, _DOING)
    return share_beaten(game, len(cards), effort).value(outcome).mean


def _against(game: Game, opponent: Player | None) -> Objective | None:
    if not opponent:
        return None
    is_random = not opponent.range and set(opponent.cards) == {UNKNOWN}
    cards = opponent.written(game.deck)
    return PotShare("a random hand" if is_random else cards)


def _after_several(
    game: Game, holding: HandToPlay, holds: list[Hold], draws: int, worth: Payout | Score | None
) -> list[HoldValue]:
    from handrank.advice.draws import values_after

    if holding.is_seat or not game.deck.endless:
        why = "this is a seat" if holding.is_seat else "the discards would change the later draws"
        raise InputError(
            f"{option('draws')} is {draws}, but {why}; expected a whole hand of dice, or of"
            " another deck that never runs out"
        )
    return values_after(game, holding, holds, draws, worth)
