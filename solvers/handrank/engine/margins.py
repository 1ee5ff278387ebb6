"""The 95% margin of a sampled mean, such as a payout or a score.

A sample's own variance knows nothing of a rare jackpot that was never dealt, so a margin from that
alone is often far too small. These margins also allow for the least and greatest possible values.
"""

from collections.abc import Collection, Sequence
from math import fsum

from handrank.engine.tally import Z95, Amount, margin_of
from handrank.rules.game import Game

NO_MARGIN_FOR_SCORES = (
    "A sampled score has no margin: the rule has no lookup table, so nothing is known of the"
    " scores that were not dealt."
)


def margin_of_mean(sample: Sequence[tuple[float, Amount]], possible: Collection[float]) -> float:
    """Returns the margin for a `sample` of values, each with how often it came up.

    `possible` must include the least and the greatest value that any deal could give.
    """
    least = min(possible)
    spread = max(possible) - least
    if not spread:
        return 0.0
    # `margin_of` is for values from 0 to 1, so the sample is scaled to fit.
    scaled = [((value - least) / spread, count) for value, count in sample]
    trials = fsum(count for _, count in scaled)
    total = fsum(value * count for value, count in scaled)
    squares = fsum(value**2 * count for value, count in scaled)
    # `margin_of` adds `Z95**2` made-up trials, half of them ones, so the middle of its interval is
    # a little nearer to a half than the sample's mean is. The margin is quoted around that mean, so
    # it must reach the interval's far end.
    middle = (total + Z95**2 / 2) / (trials + Z95**2)
    offset = abs(middle - total / trials)
    return spread * (float(margin_of(trials, total, squares)) + offset)


def possible_scores(game: Game) -> Sequence[int] | None:
    """Returns every score of a game with points, to serve as `possible` in `margin_of_mean`.

    Returns None if the game has no lookup table to list the scores from.
    """
    from handrank.lookup.basic_tables import lookup_of

    lookup = lookup_of(game)
    return lookup.levels.values if lookup else None
