"""This module has the words that players use for what a hand has on a board.

`WORDS` is the one list of them. `narrow` takes them all, and lists them when it refuses a word.
`study` and `flops` count the *features*, which are the words without a `+`. Tests check that
the command's help and the table in docs/reference/study.md have these words.

A game's categories, such as `two pair` and `two pair+`, are words too. Those come from its ladder.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from handrank.lookup.multisets import Array
from handrank.rules.categories import PAIR, STRAIGHT, TRIPS, TWO_PAIR
from handrank.rules.game import Game
from handrank.studying.combos import CombosOnBoards
from handrank.studying.features import ComboFacts
from handrank.studying.made_hands import (
    LONE_PAIR,
    LONE_TRIPS,
    UNPAIRED,
    straights_and_flushes_in,
)

_OUTS_OF_A_WRAP = 9

# What a game must have for a word to mean anything there.
_STRAIGHTS = "straights"
_FLUSHES = "flushes"

_KINDS_BELOW = {
    PAIR.name: (UNPAIRED,),
    TWO_PAIR.name: (UNPAIRED, LONE_PAIR),
    STRAIGHT.name: (UNPAIRED, LONE_PAIR, LONE_TRIPS),
}
"""The kinds of made hand that don't reach a category, for a game that has none of that name."""


class PlayersWord(NamedTuple):
    """One row of the vocabulary."""

    name: str
    meaning: str
    """What a hand has if it fits, as the manual puts it."""
    fits: Callable[["Hands"], Array]
    """Returns whether each combo fits."""
    short_name: str = ""
    needs: str = ""
    """`_STRAIGHTS` or `_FLUSHES`, if only a game that has those has this word."""


WORDS = (
    PlayersWord(
        "overpair",
        "one pair, above every card of the board",
        lambda hands: hands.has_pair & (hands.made_rank > hands.top_rank),
    ),
    PlayersWord(
        "top pair",
        "one pair, of the board's highest rank",
        lambda hands: hands.has_pair & (hands.made_rank == hands.top_rank),
    ),
    PlayersWord(
        "top pair top kicker",
        "top pair, and the highest rank that is not on the board",
        lambda hands: hands.fit("top pair") & hands.has_top_kicker,
        short_name="tptk",
    ),
    PlayersWord(
        "second pair",
        "one pair, of the board's second highest rank",
        lambda hands: hands.has_pair & (hands.made_rank == hands.second_rank),
        short_name="middle pair",
    ),
    PlayersWord(
        "weak pair",
        "any other one pair, including a pocket pair below the board's highest rank",
        lambda hands: hands.has_pair & ~hands.fit("overpair", "top pair", "second pair"),
    ),
    PlayersWord(
        "set",
        "three of a kind, of a rank that the board has once",
        lambda hands: hands.has_set,
    ),
    PlayersWord(
        "flush draw",
        "no flush, but four cards of a suit, of which at least one is a hole card",
        lambda hands: hands.flush_draws.any,
        short_name="fd",
        needs=_FLUSHES,
    ),
    PlayersWord(
        "nut flush draw",
        "a flush draw, with the suit's highest card that is not on the board",
        lambda hands: hands.flush_draws.nut,
        short_name="nfd",
        needs=_FLUSHES,
    ),
    PlayersWord(
        "backdoor flush draw",
        "on the flop, three cards of a suit, of which two are hole cards",
        lambda hands: hands.flush_draws.backdoor,
        needs=_FLUSHES,
    ),
    PlayersWord(
        "straight draw",
        "no straight, but one more card could make one that beats any on the board itself",
        lambda hands: hands.straight_draws.ranks > 0,
        needs=_STRAIGHTS,
    ),
    PlayersWord(
        "open-ended",
        "a straight draw that two or more ranks complete, so a double gutshot too",
        lambda hands: hands.straight_draws.ranks > 1,
        short_name="oesd",
        needs=_STRAIGHTS,
    ),
    PlayersWord(
        "gutshot",
        "a straight draw that only one rank completes",
        lambda hands: hands.straight_draws.ranks == 1,
        needs=_STRAIGHTS,
    ),
    PlayersWord(
        "wrap",
        "a straight draw that nine or more cards complete",
        lambda hands: hands.straight_draws.outs >= _OUTS_OF_A_WRAP,
        needs=_STRAIGHTS,
    ),
    PlayersWord(
        "overcards",
        "less than a pair, and every hole card is above the board",
        lambda hands: ~hands.reach(PAIR.name) & hands.is_above_board,
    ),
    PlayersWord(
        "air",
        "less than a pair, and no flush draw or straight draw",
        lambda hands: ~hands.reach(PAIR.name) & ~hands.fit("flush draw", "straight draw"),
    ),
    PlayersWord(
        "second pair+",
        "second pair, a pocket pair above the board's second highest rank, or `top pair+`",
        lambda hands: (
            (hands.has_pair & (hands.made_rank >= hands.second_rank)) | hands.fit("top pair+")
        ),
        short_name="middle pair+",
    ),
    PlayersWord(
        "top pair+",
        "top pair, an overpair, or `two pair+`",
        lambda hands: hands.fit("top pair", "overpair") | hands.reach(TWO_PAIR.name),
    ),
    PlayersWord(
        "set+",
        "a set, or `straight+`",
        lambda hands: hands.has_set | hands.reach(STRAIGHT.name),
    ),
)


def has_features(game: Game) -> bool:
    """Whether a game has the categories that features come from. One with points may have none."""
    return not game.scoring or bool(game.scoring.categories)


class Hands(ComboFacts):
    """Some combos on their boards, which can be asked about by name."""

    def __init__(self, game: Game, dealt: CombosOnBoards) -> None:
        super().__init__(game, dealt)
        has_straights, has_flushes = straights_and_flushes_in(self.game)
        game_has = {"": True, _STRAIGHTS: has_straights, _FLUSHES: has_flushes}
        self.words = {word.name: word for word in WORDS if game_has[word.needs]}
        """The words that this game has, by name."""

    def fit(self, *names: str) -> Array:
        """Returns which combos fit any of these words. None fits a word that the game lacks."""
        fits = self.none()
        for name in names:
            if name in self.words:
                fits |= self.words[name].fits(self)
        return fits

    def features(self) -> dict[str, Array]:
        """Returns which combos have each of the game's features, by name."""
        return {name: self.fit(name) for name in self.words if not name.endswith("+")}

    @cached_property
    def rungs_by_category(self) -> dict[str, list[int]]:
        """The *rungs* of each category's name, in lower case. Rung 0 is the weakest category.

        A name has several only if the game gives it to several categories.
        """
        rungs: dict[str, list[int]] = {}
        for rung, category in enumerate(self.game.rungs):
            rungs.setdefault(category.name.lower(), []).append(rung)
        return rungs

    def reach(self, category: str) -> Array:
        """Returns which combos have made a category or better, as `two pair+` asks."""
        rungs = self.rungs_by_category
        if category in rungs:
            return self.made.rungs >= rungs[category][0]
        if category == STRAIGHT.name and TRIPS.name in rungs:
            return self.made.rungs > rungs[TRIPS.name][-1]
        return ~np.isin(self.made.kinds, _KINDS_BELOW[category])
