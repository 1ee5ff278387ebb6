"""The library's four functions."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from handrank.engine.effort import Effort
from handrank.errors import ignore
from handrank.judging.bids import rank_bids
from handrank.judging.tables import Equity, settle
from handrank.reading.values import Text, read_bids, read_known_hand, read_table
from handrank.registry import RulesetLike, find
from handrank.rules.hand import Hand

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def evaluate(ruleset: RulesetLike, hand: Text, board: Text = "") -> Hand:
    """Judges a whole hand, or a seat with its board."""
    rules = find(ruleset)
    return Hand(rules, *read_known_hand(rules, hand, board))


def evaluate_many(ruleset: RulesetLike, cards: "ArrayLike") -> "NDArray[np.int32]":
    """The strength of each row of an integer array; higher is better.

    A card is `4 * rank + suit`: deuce 0 to ace 12, and suits c, d, h, s (0 in a deck without any).
    """
    from handrank.engine.batch import strengths_of

    return strengths_of(find(ruleset), cards)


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
) -> Equity:
    """Each hand's expected share of the pot.

    With `trials`, that many deals are sampled; with `exact=True`, all are counted. Otherwise they
    are counted if that is quick and `exact` isn't False, else sampled until the 95% margin is just
    under `margin`, a fraction (0.0005). `jobs` is the number of threads, and changes no result.
    """
    rules, effort = find(ruleset), Effort(trials, exact, margin, seed, jobs)
    outcome = settle(rules, read_table(rules, hands, board, dead), effort, ignore)
    if outcome.interrupted:
        raise KeyboardInterrupt
    return outcome.equity


def winnings(ruleset: RulesetLike, bids: Iterable[tuple[Text, int]]) -> int:
    """The sum of rank times bid. The weakest hand has rank 1, and equal hands keep their order."""
    rules = find(ruleset)
    return rank_bids(rules, read_bids(rules, bids), ignore).total
