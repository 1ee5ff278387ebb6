"""Chooses the task that a program, or a user's file, is for.

A *task* is a kind of program: what it is given, and what it should print. If a game's deck has no
suits (it is *endless*), as in Camel Cards, a program is given bids. For any other game it is given
matchups, in one of two *layouts*: that of a programming course, or that of Project Euler 54.

    course   As Ks 9d 7c 2h; Qd Qc 8s 5h 3c
    euler    AS KS 9D 7C 2H QD QC 8S 5H 3C
"""

import re
from collections.abc import Sequence
from typing import Any

from handrank.errors import InputError
from handrank.feedback import option
from handrank.rules.game import Game
from handrank.tutoring.tasks.bids_task import BidsTask
from handrank.tutoring.tasks.euler_task import EulerTask
from handrank.tutoring.tasks.matchups_task import MatchupsTask
from handrank.tutoring.tasks.task import Task

_TASK_OF_LAYOUT = {"course": MatchupsTask, "euler": EulerTask}
_CARD = r"(?i:(?:10|\w)[cdhs])"
"""Matches a card, such as `As`, `TD` or `10h`."""
_TEN_IN_DIGITS = r"(?i)(1?0)[cdhs]"
"""Matches a ten such as `10h` or `0h`, and captures its `10` or `0`."""


def tasks_for(game: Game, layout: str | None, ten: str = "T") -> list[Task[Any]]:
    """Returns the task for this layout; or with None, each task that a program might be for.

    `ten` is how the input is to write a ten. Both it and `layout` come from a user, so both are
    checked here.
    """
    if layout not in (None, *_TASK_OF_LAYOUT):
        raise InputError(f"{option('layout')} is {layout!r:.60}; expected 'course' or 'euler'")
    if ten not in ("T", "0", "10"):
        raise InputError(f"{option('ten')} is {ten!r:.60}; expected 'T', '0' or '10'")
    layouts = _layouts_of(game)
    if layout in layouts:
        return [_TASK_OF_LAYOUT[layout](game, ten)]
    if layout:  # It is a real layout, but not one that this game can use.
        expected = " or ".join(layouts) or f"no {option('layout')}, since its input is bids"
        raise InputError(f"{game.name} has no layout {layout}; expected {expected}")
    if not layouts:
        return [BidsTask(game)]
    return [_TASK_OF_LAYOUT[name](game, ten) for name in layouts]


def task_of_matchups(game: Game, lines: Sequence[str]) -> MatchupsTask:
    """Returns the task that writes matchups as a user's lines do, in layout and spelling of ten."""
    ten = _ten_in(game, lines)
    # For five-card hands, this matches ten cards with only spaces between them.
    euler_line = rf"(?:{_CARD}\s++){{{2 * game.size - 1}}}{_CARD}"
    if _fits_euler(game) and lines and all(re.fullmatch(euler_line, line) for line in lines):
        return EulerTask(game, ten)
    return MatchupsTask(game, ten)


def _ten_in(game: Game, lines: Sequence[str]) -> str:
    """Returns how these lines write a ten: `10` or `0` if any does so, and otherwise `T`."""
    if "0" in game.deck.ranks:  # A 0 is then a rank of its own.
        return "T"
    match = re.search(_TEN_IN_DIGITS, "\n".join(lines))
    return match[1] if match else "T"


def _layouts_of(game: Game) -> list[str]:
    """Returns the layouts of a game's matchups. There are none if its input is bids."""
    if game.deck.endless:
        return []
    return ["course", "euler"] if _fits_euler(game) else ["course"]


def _fits_euler(game: Game) -> bool:
    """Whether the game's matchups can be written in Euler's layout, as one row of cards.

    Each half of the row must be just the cards that play. Every card must have a suit, so there can
    be no joker.
    """
    has_more_cards = game.board or game.spare or game.dealt_size != game.size
    return bool(game.deck.suits) and not has_more_cards and not game.deck.jokers
