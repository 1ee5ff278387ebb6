"""The main public functions: `solve` for any input, and others that each take one kind of input.

A `Spot` is one situation: the players' cards, any board and dead cards, and any stakes. Users know
it as a *table*. An `Effort` holds the checked options on how to count or sample its deals.
"""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import handrank
from handrank.api.warning import warns
from handrank.deals import Bids, Spot
from handrank.engine.effort import Effort
from handrank.feedback import note
from handrank.reading.arguments import CommandLine, Given, read_job_input
from handrank.reading.library import (
    Money,
    RangeLike,
    Text,
    read_bids,
    read_one_spot,
    read_options,
    stake_options,
)
from handrank.registry import RulesetLike, find, parts_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

# A job's code is imported only when it is needed, since a small job's time is mostly start-up.


@warns
def solve(
    ruleset: RulesetLike,
    source: Given,
    *,
    board: Text = "",
    dead: Text = "",
    part: int | None = None,
    explain: bool = False,
    trials: int | None = None,
    exact: bool | None = None,
    margin: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    stacks: Money = None,
    pot: Money = None,
    posted: Money = None,
    call: Money = None,
    prizes: Money = None,
) -> "handrank.Winnings | handrank.Equity | handrank.MatchupWins | handrank.Equities":
    """Judges what the command `solve` would: a file of bids, a table, or matchups.

    The options that are not listed here are as for `equity`.

    Args:
        ruleset: A game's name; or a plugin's class, instance or path.
        source: A `Path`, the text itself, or a list of lines.
        part: One part of a puzzle. By default, bids are totalled for every part.

    Returns:
        For bids, `Winnings`, whose `answers` has the total for each part. For a table, an `Equity`.
        For matchups, `MatchupWins`; or if they have cards to come, `Equities`.

    >>> handrank.solve("camel", "Q7Q72 140\\n9J9A9 35").answers
    (210, 210)
    >>> handrank.solve("threecard", ["Ah Kh Qh vs 2c 2d 9s", "3c 4d 9h vs Jc Jd Js"]).wins
    (1, 1)
    """
    effort = Effort(trials, exact, margin, seed, jobs, explain=explain)
    parts = parts_of(find(ruleset), part)
    game = parts[0]
    stakes = stake_options(stacks=stacks, pot=pot, posted=posted, call=call, prizes=prizes)
    layout = read_job_input(game, source, read_options(game, board, dead) + stakes)
    with effort.on_cluster(cluster):
        if isinstance(layout, Bids):
            from handrank.judging.bids import winnings_of

            # `--format course` is lenient, and sets `trials` itself, so that deserves no note.
            is_course_format = isinstance(source, CommandLine) and source.lenient
            if (trials or margin) and not is_course_format:
                note("bids have no unknown cards, so nothing is sampled")
            # If one part was asked for, its total is printed as a bare number.
            return winnings_of(parts, layout, explain, is_bare=part is not None)
        if isinstance(layout, Spot):
            from handrank.judging.equity.compute import equity_at

            return equity_at(game, layout, effort)
        if layout.is_known:  # These are matchups, with no cards to come.
            from handrank.judging.matchups import matchup_wins

            return matchup_wins(game, layout, explain)
        from handrank.judging.equity.many_spots import equities_at

        return equities_at(game, layout.spots, effort)


@warns
def equity(
    ruleset: RulesetLike,
    hands: Iterable[RangeLike],
    board: Text = "",
    dead: Text = "",
    *,
    trials: int | None = None,
    exact: bool | None = None,
    margin: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    explain: bool = False,
    cluster: str | None = None,
    stacks: Money = None,
    pot: Money = None,
    posted: Money = None,
    call: Money = None,
    prizes: Money = None,
) -> "handrank.Equity":
    """Finds each hand's expected share of the pot.

    By default the deals are counted if that is quick. Otherwise they are sampled.

    Args:
        ruleset: A game's name; or a plugin's class, instance or path.
        hands: Each player's cards or range, such as `["AsKs", "QQ+"]`. A range may also be a list
            of terms, a dict or a Series of their weights, a `Path`, or the result of `narrow`.
        board: The board so far.
        dead: Cards that are never to be dealt.
        trials: Sample exactly this many deals.
        exact: True to count every deal, or False to sample.
        margin: If it samples, the 95% margin to reach, as a fraction. By default, 0.0005.
        seed: The `seed` of an earlier sample, to repeat it.
        jobs: How many threads to use. That changes no result.
        explain: Whether to add each hand's categories, outs and tiebreak.
        cluster: The address of a Dask scheduler to run on. That changes no result.
        stacks: Each player's chips, if every hand is all in. Any further stacks are those of
            players who are not in the deal.
        pot: What is in the middle already, such as antes.
        posted: What each stack has put in, if the first hand may still fold.
        call: Without stacks, what the first hand must pay to stay in.
        prizes: A tournament's prizes, by which the stacks are valued (ICM).

    Returns:
        An `Equity`. Each of its `hands` has `equity`, `wins` and `ties`.

    >>> result = handrank.equity("holdem", ["AhKh", "QsQc"], board="2h 7h 9c 3d")
    >>> [round(hand.equity, 3) for hand in result.hands]
    [0.341, 0.659]
    >>> result.hands[0].wins, result.deals
    (15, 44)
    """
    from handrank.judging.equity.compute import equity_at

    game = find(ruleset)
    effort = Effort(trials, exact, margin, seed, jobs, explain=explain)
    spot = read_one_spot(game, hands, board, dead)
    stakes = stake_options(stacks=stacks, pot=pot, posted=posted, call=call, prizes=prizes)
    if stakes:
        from handrank.reading.amounts.stakes import with_stakes

        spot = with_stakes(spot, stakes)
    if cluster is None:  # Even an empty `with` would add a tenth to the time of a small question.
        return equity_at(game, spot, effort)
    with effort.on_cluster(cluster):
        return equity_at(game, spot, effort)


@warns
def equity_many(
    ruleset: RulesetLike,
    spots: "Iterable[Iterable[RangeLike]] | ArrayLike",
    boards: str | Iterable[Text] | None = None,
    dead: Text | Iterable[Text] = "",
    *,
    trials: int | None = None,
    exact: bool | None = None,
    margin: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
) -> "NDArray[np.float64]":
    """Finds the equities in many spots at once, far sooner than a loop over `equity` would.

    The options that are not listed here are as for `equity`, and apply to each spot.

    Args:
        ruleset: A game's name; or a plugin's class, instance or path.
        spots: For each spot, the `hands` that `equity` takes; or a DataFrame or an array with a row
            for each. Every spot must have the same number of hands.
        boards: A board for each spot, or one string for them all.
        dead: Dead cards for each spot; or one string, or one list of single cards, for them all.

    Returns:
        A NumPy array, with a row for each spot and a column for each hand.

    >>> spots = [["AhKh", "QsQc"], ["AsAd", "KsKd"]]
    >>> handrank.equity_many("holdem", spots, boards="2h 7h 9c 3d").round(3).tolist()
    [[0.341, 0.659], [0.955, 0.045]]
    """
    from handrank.judging.equity.many_spots import equity_array
    from handrank.reading.spot_lists import read_spots

    game = find(ruleset)
    effort = Effort(trials, exact, margin, seed, jobs)
    # A runout group has spots whose only unknown cards are on the board. They are counted together.
    every_spot, runout_groups = read_spots(game, spots, boards, dead)
    return equity_array(game, every_spot, runout_groups, effort)


@warns
def icm(
    stacks: Money | Mapping[str, float | str] | os.PathLike[str] | CommandLine, prizes: Money = None
) -> "handrank.Prizes":
    """Finds the prize that each player in a tournament can expect by ICM, and their chip chop.

    Args:
        stacks: Each player's chips: a list of numbers, or of text such as `"Ann: 6100"`; a dict or
            a Series of them by name; or the `Path` of a file with a player on each line.
        prizes: The prizes still to be won, first place first. A file may give them instead.

    >>> result = handrank.icm(stacks={"Ann": 50, "Bo": 30, "Cy": 20}, prizes=[70, 30])
    >>> [(player.name, round(player.prize, 1), player.chop) for player in result.players]
    [('Ann', 45.2, 50.0), ('Bo', 32.2, 30.0), ('Cy', 22.6, 20.0)]
    """
    from handrank.reading.tournaments import read_tournament
    from handrank.stakes.standings import prizes_of

    tournament = read_tournament(stacks, prizes)
    return prizes_of(tournament.names, tournament.stacks, tournament.prizes)


@warns
def winnings(ruleset: RulesetLike, bids: Iterable[tuple[Text, int]]) -> int:
    """Returns the sum of each hand's rank times its bid, as in Camel Cards.

    >>> handrank.winnings("camel", [("Q7Q72", 140), ("9J9A9", 35)])
    210

    The weakest hand has rank 1, and equal hands keep their order.
    """
    from handrank.judging.bids import rank_bids

    game = find(ruleset)
    return rank_bids(game, Bids.of(read_bids(game, bids)), note).total


@warns
def deal(
    ruleset: RulesetLike,
    *,
    players: int | None = None,
    seed: int | None = None,
    explain: bool = False,
) -> "handrank.Equity":
    """Shuffles, deals and judges one round. The result's `seed` repeats it.

    >>> first = handrank.deal("holdem", players=3)
    >>> len(first.hands), len(first.board)
    (3, 5)
    >>> handrank.deal("holdem", players=3, seed=first.seed) == first
    True
    """
    from handrank.judging.equity.compute import equity_at
    from handrank.judging.shuffling import shuffled_spot

    game = find(ruleset)
    effort = Effort(seed=seed, explain=explain)
    spot = shuffled_spot(game, game.players if players is None else players, effort.seed)
    return equity_at(game, spot, effort, dealt_with=effort.seed)
