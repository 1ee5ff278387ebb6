"""Finding the lines that give amounts, such as `pot: 75`. `stakes.py` reads them."""

import re

from handrank.reading.lines.entries import Entry
from handrank.reading.lines.tokens import text_of, tokens_of
from handrank.reading.source import Line, Source
from handrank.reading.vocabulary import CALL, POSTED, POT, PRIZES, STACKS
from handrank.rules.game import Game

MOST_LINES = 2000
"""A longer file is no table with stakes, so it isn't searched."""
_LABELS = {
    STACKS: "stacks?(?: sizes?)?",
    POT: "(?:the )?pot(?: size)?",
    POSTED: "posted",
    CALL: "(?:to )?call",
    PRIZES: "prizes?|payouts?",
}
_LABEL = "|".join(f"(?P<{role}>{pattern})" for role, pattern in _LABELS.items())
_AMOUNTS = r"(?P<text>[-$€£¥₹\[( ]*+\.?[0-9](?:[-0-9$€£¥₹.,;/ \t\])]|[km%](?!\w)|bb|chips?)*+)"
_HAS_A_LABEL = re.compile("(?i)stack|pot|posted|call|prize|payout").search


def without_stake_lines(game: Game, source: Source) -> tuple[Source, list[Entry]]:
    """Returns the source without its amounts, and an entry for each of those."""
    if len(source.lines) > MOST_LINES or not any(_HAS_A_LABEL(it.text) for it in source.lines):
        return source, []
    lines, entries = list[Line](), list[Entry]()
    for line in source.lines:
        text = text_of(tokens_of(game, line)) if _HAS_A_LABEL(line.text) else ""
        cells = [text] if _entry(line, text) else text.split(";")
        found = [_entry(line, cell) for cell in cells]
        entries += filter(None, found)
        if not any(found):
            lines.append(line)
        elif rest := ";".join(it for it, entry in zip(cells, found, strict=True) if not entry):
            lines.append(line._replace(text=rest.strip()))
    return source._replace(lines=lines), entries


def _entry(line: Line, text: str) -> Entry | None:
    pattern = rf"(?i)(?:{_LABEL})[:=,;|\t ]++{_AMOUNTS}"
    if not (found := re.fullmatch(pattern, text.replace('"', " ").strip(" \t,;|"))):
        return None
    role, amounts = next(it for it in _LABELS if found[it]), found["text"].strip()
    # `Call: 15%` and `Call: 22-99` are a player and a range, if anything.
    if role != PRIZES and ("%" in amounts or (role == CALL and "-" in amounts[1:])):
        return None
    return Entry(line, role, amounts, ())
