"""This module has the public functions that look inside a spot: `study`, `narrow` and `flops`.

A *spot* is the players' cards or ranges, with any board and dead cards. A *seat* is one player's
cards or range. The `solve` command passes its arguments, which may name files, as a `CommandLine`
in place of the hands.
"""

from collections.abc import Iterable

import handrank
from handrank.api.warning import warns
from handrank.engine.effort import Effort
from handrank.errors import InputError
from handrank.reading.arguments import CommandLine, is_given, read_spot_to_study
from handrank.reading.library import RangeLike, Text
from handrank.registry import RulesetLike, find


@warns
def study(
    ruleset: RulesetLike,
    hands: Iterable[RangeLike] | CommandLine,
    board: Text = "",
    dead: Text = "",
    *,
    trials: int | None = None,
    exact: bool | None = None,
    margin: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
) -> "handrank.Study":
    """Breaks each player's equity down by the hand that they hold, and by the next card.

    By default the deals are counted if that takes a few seconds; or with two players, in most
    spots, a minute or two. Otherwise they are sampled.

    Args:
        ruleset: A game with a board: its name; or a plugin's class, instance or path.
        hands: Each player's hole cards or range, such as `["AsKs", "QQ+"]`.
        board: The board so far.
        dead: Cards that are never to be dealt.
        trials: Sample exactly this many deals.
        exact: True to count every deal, or False to sample.
        margin: If it samples, the 95% margin to reach for the whole equities, as a fraction.
        seed: The `seed` of an earlier sample, to repeat it.
        jobs: How many threads to use. By default, one for each core.

    Returns:
        A `Study`, which has all that an `Equity` has. Each of its `hands` adds its equity
        `by_combination` and `by_class`, the categories that it `holds` now and `ends` with, and its
        pairs and draws, as `features`. Its `next` has the equities after each next card.

    >>> study = handrank.study("holdem", ["KK,99,AJs", "TT,AJo"], board="Jh 9h 4c")
    >>> round(study.hands[0].by_class["KK"], 3)
    0.823
    >>> study.hands[0].feature_counts["set"]
    3
    >>> [round(equity, 3) for equity in study.next["Ts"]]
    [0.647, 0.353]
    """
    from handrank.studying.studies import study_of

    game = find(ruleset)
    effort = Effort(trials, exact, margin, seed, jobs)
    return study_of(game, read_spot_to_study(game, hands, board, dead), effort)


@warns
def narrow(
    ruleset: RulesetLike,
    range: RangeLike | CommandLine,
    board: Text = "",
    dead: Text = "",
    *,
    keep: str | Iterable[str] | None = None,
    drop: str | Iterable[str] | None = None,
    against: RangeLike | CommandLine = "",
    seed: int | None = None,
) -> "handrank.Narrowed":
    """Keeps the hands of a range that fit a board in some way, and writes them as a new range.

    A *word* is a category, such as `two pair`, with `+` for better ones too; a player's word, such
    as `second pair+`, `flush draw` or `air`; or as in `equity over 60`. `pair and fd` joins words,
    and `gutshot:0.5` takes half of each gutshot. The error for an unknown word lists them all.

    Args:
        ruleset: A game with a board: its name; or a plugin's class, instance or path.
        range: The range, in any form that `equity` takes; so it may be an earlier result.
        board: The board so far.
        dead: Cards that are never to be dealt.
        keep: Words, in a list or with commas between. Only the hands that fit one are kept.
        drop: More words. The hands that fit any of these are then removed.
        against: The opponent's hand or range, which a word about equity needs.
        seed: A seed that repeats the equities, if they have to be sampled.

    Returns:
        A `Narrowed`, with the new `range` as text, and the `weights` of its combos. `combinations`
        is how many it kept, and `of` is how many the board and the dead cards had left.

    >>> kept = handrank.narrow("holdem", "99+,AK:0.5", "Kh 9h 4c", keep="top pair+")
    >>> kept.range, kept.combinations, kept.of
    ('KK+,99,AK:0.5', 24, 42)
    """
    from handrank.studying.narrowing import narrow_range

    game = find(ruleset)
    effort = Effort(seed=seed)
    has_opponent = is_given(against)
    # A spot needs two seats. With no opponent, a random hand stands in, since it blocks no combo.
    seats = _range_and_opponent(range, against if has_opponent else "random")
    spot = read_spot_to_study(game, seats, board, dead)
    if len(spot.players) != 2:
        raise InputError("there are too many players; expected one range, and at most one opponent")
    return narrow_range(game, spot, keep, drop, effort, has_opponent)


def _range_and_opponent(
    own_range: RangeLike | CommandLine, opponent: RangeLike | CommandLine
) -> list[RangeLike] | CommandLine:
    """Joins `narrow`'s range and opponent into one input of two seats, as `study` would be given.

    Arguments from the command line stay a `CommandLine`, so that they may still name files.
    """
    if not isinstance(own_range, CommandLine):
        assert not isinstance(opponent, CommandLine)  # Only the command makes one.
        return [own_range, opponent]
    # From the command, an opponent is a `CommandLine` too, unless none was given.
    opponent_words = opponent.arguments if isinstance(opponent, CommandLine) else ["random"]
    return CommandLine([*own_range.arguments, *opponent_words])


@warns
def flops(
    ruleset: RulesetLike,
    hands: Iterable[RangeLike] | CommandLine,
    *,
    dead: Text = "",
    trials: int | None = None,
    exact: bool | None = None,
    seed: int | None = None,
    jobs: int | None = None,
) -> "handrank.Flops":
    """Finds the players' equities on every flop, and on each texture of flop.

    By default the deals are counted, unless that would take more than a minute or two.

    Args:
        ruleset: A game with a flop: its name; or a plugin's class, instance or path.
        hands: Each player's hole cards or range, such as `["QQ+,AK", "15%"]`.
        dead: Cards that are never to be dealt.
        trials: Sample exactly this many deals, over all the flops.
        exact: True to count every deal, or False to sample.
        seed: The `seed` of an earlier sample, to repeat it.
        jobs: How many threads to use. By default, one for each core.

    Returns:
        A `Flops`, with the players' `equities` before the flop; its `flops`, each with a `board`;
        and its `textures`, each with a `name` such as `monotone`. Every flop and texture has its
        own `chance` and `equities`. Its `hits` has, for each player, how often they flop each
        category, pair and draw.

    >>> result = handrank.flops("shortdeck", ["AK", "QQ"])
    >>> by_texture = {texture.name: texture.equities[0] for texture in result.textures}
    >>> round(result.equities[0], 2), round(by_texture["ace high"], 2)
    (0.52, 0.74)
    """
    from handrank.studying.flops import flops_of

    game = find(ruleset)
    effort = Effort(trials, exact, seed=seed, jobs=jobs)
    return flops_of(game, read_spot_to_study(game, hands, board="", dead=dead), effort)
