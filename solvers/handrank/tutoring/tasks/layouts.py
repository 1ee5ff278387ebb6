"""Which task a game, or a user's file, is for."""

import re
from collections.abc import Sequence
from typing import Any

from handrank.errors import InputError
from handrank.feedback import option
from handrank.rules.game import Game
from handrank.tutoring.tasks.counting import Counting
from handrank.tutoring.tasks.refereeing import Refereeing
from handrank.tutoring.tasks.task import Task
from handrank.tutoring.tasks.totalling import Totalling

LAYOUTS = {"course": Refereeing, "euler": Counting}


def tasks_for(game: Game, layout: str | None, ten: str = "T") -> list[Task[Any]]:
    """Returns those that a program might be for. A deck that never runs out is given bids."""
    if layout not in (None, *LAYOUTS):
        raise InputError(f"{option('layout')} is {layout!r:.60}; expected 'course' or 'euler'")
    if ten not in ("T", "0", "10"):
        raise InputError(f"{option('ten')} is {ten!r:.60}; expected 'T', '0' or '10'")
    known = [] if game.deck.endless else list(LAYOUTS) if _suits_euler(game) else ["course"]
    if layout and layout not in known:
        expected = " or ".join(known) or f"no {option('layout')}, since its input is bids"
        raise InputError(f"{game.name} has no layout {layout}; expected {expected}")
    matchups: list[Task[Any]] = [
        LAYOUTS[each](game, ten) for each in known if layout in (None, each)
    ]
    return matchups or [Totalling(game)]


def task_of_matchups(game: Game, lines: Sequence[str]) -> Refereeing:
    """Returns the task that writes matchups as these lines do."""
    text, card = "\n".join(lines), r"(?i:(?:10|\w)[cdhs])"
    ten = re.search(r"(?i)(1?0)[cdhs]", text) if "0" not in game.deck.ranks else None
    pattern = rf"(?:{card}\s++){{{2 * game.size - 1}}}{card}"
    is_euler = _suits_euler(game) and lines and all(re.fullmatch(pattern, it) for it in lines)
    return (Counting if is_euler else Refereeing)(game, ten[1] if ten else "T")


def _suits_euler(game: Game) -> bool:
    """Whether a row of cards can be cut in two hands, each with no card to spare."""
    has_more_cards = game.board or game.spare or game.dealt_size != game.size
    return bool(game.deck.suits) and not has_more_cards and not game.deck.jokers
