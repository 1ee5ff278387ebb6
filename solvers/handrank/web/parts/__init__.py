"""The questions that the page can ask. Each file answers for the part of the page of its name."""

from handrank.web.asking import Part
from handrank.web.parts import casino, equity, pushfold, puzzle, review

PARTS: dict[str, Part] = {
    "equity": equity.ask,
    "pushfold": pushfold.ask,
    "review": review.ask,
    "puzzle": puzzle.ask_answers,
    "diagnose": puzzle.ask_diagnosis,
    "edge": casino.ask_edge,
    "side-bet": casino.ask_side_bet,
    "advice": casino.ask_advice,
}
