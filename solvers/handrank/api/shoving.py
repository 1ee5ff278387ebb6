"""This module has the public function `pushfold`."""

import handrank
from handrank.api.warning import warns
from handrank.engine.effort import Effort
from handrank.reading.arguments import NamedRanges
from handrank.reading.library import Money, RangeLike
from handrank.reading.push_fold import (
    Focus,
    read_position,
    read_push_fold,
    read_starting_hands,
)
from handrank.registry import RulesetLike, find


@warns
def pushfold(
    ruleset: RulesetLike,
    stacks: Money,
    *,
    blinds: Money = None,
    ante: Money = None,
    big_blind_ante: Money = None,
    prizes: Money = None,
    others: Money = None,
    bounties: Money = None,
    shoves: NamedRanges = None,
    calls: NamedRanges = None,
    player: str | None = None,
    hand: RangeLike | None = None,
    seed: int | None = None,
) -> "handrank.PushFold":
    """Finds a Nash equilibrium of a hand in which each player, in turn, folds or goes all in.

    Once three players are all in, the rest fold.

    Args:
        ruleset: A game with two hole cards and a board: its name; or a plugin's class, instance or
            path.
        stacks: 2 to 10 stacks before posting, in the order of action. The last two are the blinds'.
        blinds: The small and the big blind. By default 0.5 and 1, for stacks in big blinds.
        ante: What every player antes.
        big_blind_ante: What the big blind antes for the table.
        prizes: A tournament's prizes, first place first. The players then go by ICM.
        others: The stacks of the tournament's players who are not in the hand.
        bounties: The money for knocking out each player, or one amount for all.
        shoves: Ranges to hold players to when first in: `"SB: 40%"`, a list of those, or a dict.
        calls: The same, for whenever they face an all-in.
        player: A position, such as `"BB"`, to get only that player's decisions.
        hand: A starting hand such as `"K7o"`, or a range, to get only its `hands` and `gains`.
        seed: The seed for sampling all-ins of three players. By default 0.

    Returns:
        A `PushFold`. Each of its `players` has an expected `value`. Each of its `decisions` has the
        `range` with which a `seat` goes all in, `facing` some others, and what each starting hand
        `gains` by it. `gap` is the most that a player could gain by playing otherwise.

    >>> shove, call = handrank.pushfold("shortdeck", [10, 10], shoves="SB: QQ+,AK").decisions
    >>> call.range
    'KK+,AKs'
    >>> round(call.gains["AA"], 2)
    6.3
    """
    from handrank.shoving.solving import solve_push_fold

    game = find(ruleset)
    amounts = {
        "stacks": stacks,
        "blinds": blinds,
        "ante": ante,
        "big_blind_ante": big_blind_ante,
        "prizes": prizes,
        "others": others,
        "bounties": bounties,
    }
    spot = read_push_fold(game, amounts, shoves, calls)
    focus = Focus(
        seat=None if player is None else read_position("player", player, len(spot.stacks)),
        hands=None if hand is None else read_starting_hands(game, hand),
    )
    effort = Effort(seed=0 if seed is None else seed)
    return solve_push_fold(game, spot, effort.seed, focus)
