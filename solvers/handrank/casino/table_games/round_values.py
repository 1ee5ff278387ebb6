"""A table game's figures at best play, from the engine's counts of how its deals end."""

from typing import NamedTuple

import numpy as np

from handrank.casino.edge_result import GainChance
from handrank.casino.table_games.rounds import TableRound
from handrank.engine.decisions.induction import count_ends
from handrank.engine.decisions.sizes import count_round_deals
from handrank.engine.effort import Effort
from handrank.engine.strengths import score_columns
from handrank.lookup.multisets import Array

_GAIN_DIGITS = 9
"""Gains that agree to this many decimals are one outcome. Sums of floats may differ by less."""


class BestPlay(NamedTuple):
    """A whole round, when every hand is played at its best.

    A *class* is the hands that differ only in their suits, and one hand stands for them all.
    """

    deals: int
    """How many deals the round has."""
    mean_gain: float
    variance: float
    average_bet: float
    outcomes: tuple[GainChance, ...]
    """Each gain that the round can have, from the lowest."""
    cards: Array
    """A column of cards for one hand of each class. With no board, the weakest is first."""
    deals_by_option: Array
    """By class and option of the first decision, the deals in which that option is taken."""
    strengths: Array | None
    """In a game with no board, the strength of each class."""

    @property
    def chances(self) -> list[float]:
        """The share of all deals that takes each option of the first decision."""
        deals = self.deals_by_option.sum(axis=0)
        return [float(chance) for chance in deals / deals.sum()]

    @property
    def chances_by_class(self) -> Array:
        """The share of each class's deals that takes each option, by class and option."""
        chances: Array = self.deals_by_option / self.deals_by_option.sum(axis=1, keepdims=True)
        return chances


def best_play_of(table_round: TableRound, effort: Effort) -> BestPlay:
    """Plays every deal of a round, for its edge, its outcomes and its first decision."""
    game = table_round.game
    counts = count_ends(game, table_round.showdown, table_round.tree, effort)
    deals = counts.by_case
    gains = np.array([end.gains for end in counts.ends])
    mean_gain = float(np.average(gains, weights=deals))
    stakes = [end.staked for end in counts.ends]

    is_option_of_end = np.eye(len(table_round.tree.options))[
        [end.first_option for end in counts.ends]
    ]
    deals_by_option = counts.by_class @ is_option_of_end
    cards = counts.hands
    strengths = None
    if not game.board:
        [strengths], _ = score_columns(game, [cards])
        order = strengths.argsort(stable=True)
        strengths = strengths[order]
        cards = cards[:, order]
        deals_by_option = deals_by_option[order]
    return BestPlay(
        deals=count_round_deals(game, table_round.showdown.dealer_size),
        mean_gain=mean_gain,
        variance=float(np.average((gains - mean_gain) ** 2, weights=deals)),
        average_bet=float(np.average(stakes, weights=deals.sum(axis=(1, 2)))),
        outcomes=_outcomes(gains[deals > 0], deals[deals > 0]),
        cards=cards,
        deals_by_option=deals_by_option,
        strengths=strengths,
    )


def _outcomes(gains: Array, deals: Array) -> tuple[GainChance, ...]:
    """Returns each distinct gain with its chance, given how many deals have each of some gains."""
    # Adding 0 turns a gain of -0 into 0.
    distinct_gains, indexes = np.unique(gains.round(_GAIN_DIGITS) + 0.0, return_inverse=True)
    chances = np.bincount(indexes, deals) / deals.sum()
    pairs = zip(distinct_gains.tolist(), chances.tolist(), strict=True)
    return tuple(GainChance(gain=gain, chance=chance) for gain, chance in pairs)
