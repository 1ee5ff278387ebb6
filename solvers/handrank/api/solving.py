"""The main job: `solve` for any input, and the functions that each take one kind."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

import handrank
from handrank.api.warning import warns
from handrank.deals import Bids, Spot
from handrank.engine.effort import Effort
from handrank.feedback import note
from handrank.reading.arguments import CommandLine, Given, read_given
from handrank.reading.library import (
    Money,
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

__all__ = ["CommandLine", "deal", "equity", "equity_many", "icm", "solve", "winnings"]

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
    """Judges a file of bids, a table or matchups. `source` is a `Path`, text, or a list of lines.

    The result depends on the layout. Bids give `answers` and `hands`; a table gives an `Equity`;
    matchups give `wins`, `ties` and `matchups`, or with cards to come, `tables`. `part` picks one
    part of a puzzle. The other options are as for `equity`.
    """
    effort = Effort(trials, exact, margin, seed, jobs, explain=explain)
    game, *_ = parts = parts_of(find(ruleset), part)
    stakes = stake_options(stacks=stacks, pot=pot, posted=posted, call=call, prizes=prizes)
    layout = read_given(game, source, read_options(game, board, dead) + stakes)
    with _on_cluster(cluster, effort):
        if isinstance(layout, Bids):
            from handrank.judging.bids import winnings_of

            if (trials or margin) and not (isinstance(source, CommandLine) and source.lenient):
                note("bids have no unknown cards, so nothing is sampled")
            return winnings_of(parts, layout, explain, is_bare=part is not None)
        if not isinstance(layout, Spot) and layout.known:
            from handrank.judging.matchups import matchup_wins

            return matchup_wins(game, layout, explain)
        if isinstance(layout, Spot):
            from handrank.judging.equity.compute import equity_at

            return equity_at(game, layout, effort)
        from handrank.judging.equity.many_spots import equities_at

        return equities_at(game, layout.tables, effort)


@warns
def equity(
    ruleset: RulesetLike,
    hands: Iterable[Text],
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
    """Each hand's expected share of the pot: `equity("holdem", ["AsKs", "QQ+"])`.

    With `trials`, that many deals are sampled; with `exact=True`, all are counted. Otherwise they
    are counted if that is quick and `exact` isn't False, else sampled until the 95% margin is just
    under `margin`, a fraction (0.0005). `jobs` is the number of threads, and `cluster` the address
    of a Dask scheduler; neither changes the result. `explain` adds categories, outs and tiebreaks.

    With `stacks`, each hand is all in; any more are those of players who are not in the deal. `pot`
    is chips in no stack. The first hand may fold instead if `posted` has what each stack has put
    in, or with no stacks, if it must `call` to stay in. `prizes` are a tournament's.
    """
    from handrank.judging.equity.compute import equity_at

    game, effort = find(ruleset), Effort(trials, exact, margin, seed, jobs, explain=explain)
    table = read_one_spot(game, hands, board, dead)
    if stakes := stake_options(stacks=stacks, pot=pot, posted=posted, call=call, prizes=prizes):
        from handrank.reading.amounts.stakes import with_stakes

        table = with_stakes(table, stakes)
    with _on_cluster(cluster, effort):
        return equity_at(game, table, effort)


@warns
def equity_many(
    ruleset: RulesetLike,
    spots: "Iterable[Iterable[Text]] | ArrayLike",
    boards: str | Iterable[Text] | None = None,
    dead: Text | Iterable[Text] = "",
    *,
    trials: int | None = None,
    exact: bool | None = None,
    margin: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
) -> "NDArray[np.float64]":
    """The equities of many spots, a row for each: `equity_many("holdem", [["AsKs", "QdQc"]])`.

    A spot is the hands that `equity` takes, or a row of a DataFrame or an array, and every spot has
    as many. `boards` has a board for each, or is one string for all. So has `dead`, where a list of
    single cards is for all too. The options are as for `equity`, and apply to each.
    """
    from handrank.judging.equity.many_spots import equity_array
    from handrank.reading.spot_lists import read_spots

    game, effort = find(ruleset), Effort(trials, exact, margin, seed, jobs)
    return equity_array(game, *read_spots(game, spots, boards, dead), effort)


@warns
def icm(stacks: Money, prizes: Money) -> "handrank.Prizes":
    """Each player's expected prize, by the independent chip model: `icm([50, 30, 20], [7, 3])`."""
    from handrank.reading.amounts.stakes import read_field
    from handrank.stakes.standings import prizes_of

    given = {"stacks": stacks, "prizes": prizes}
    texts = {name: "" if value is None else value for name, value in given.items()}
    return prizes_of(*read_field(*stake_options(**texts)))


@warns
def winnings(ruleset: RulesetLike, bids: Iterable[tuple[Text, int]]) -> int:
    """The sum of rank times bid. The weakest hand has rank 1, and equal hands keep their order."""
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
    """Shuffles, deals and judges one round. The result's `seed` repeats it."""
    from handrank.judging.equity.compute import equity_at
    from handrank.judging.shuffling import shuffled_spot

    game, effort = find(ruleset), Effort(seed=seed, explain=explain)
    table = shuffled_spot(game, game.players if players is None else players, effort.seed)
    return equity_at(game, table, effort, dealt_with=effort.seed)


def _on_cluster(address: str | None, effort: Effort) -> AbstractContextManager[None]:
    return nullcontext() if address is None else _connected(address, effort)


@contextmanager
def _connected(address: str, effort: Effort) -> Iterator[None]:
    from handrank.engine.workers.cluster import connected

    with connected(address) as effort.cluster:
        yield
