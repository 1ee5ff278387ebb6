"""This module takes the lines that give stakes, such as `pot: 75`, out of an input.

That happens before the hands are read, since `75` is also a range (seven-five). The amounts stay as
text, which `stakes.py` reads. That module is apart so that an input without stakes needn't load it.

Each stake becomes an `Entry`. Its `role` says which stake it is, such as `POT`, and its `label`
holds the text of its amounts.
"""

import re

from handrank.reading.lines.entries import Entry
from handrank.reading.lines.tokens import text_of, tokens_of
from handrank.reading.source import Line, Source
from handrank.reading.vocabulary import CALL, POSTED, POT, PRIZES, STACKS
from handrank.rules.game import Game

_MOST_LINES = 2000
"""A longer file can't be one spot with stakes, so no time is spent on searching it."""
_LABEL_BY_ROLE = {
    STACKS: "stacks?(?: sizes?)?",
    POT: "(?:the )?pot(?: size)?",
    POSTED: "posted",
    CALL: "(?:to )?call",
    PRIZES: "prizes?|payouts?",
}
_LABEL = "|".join(f"(?P<{role}>{pattern})" for role, pattern in _LABEL_BY_ROLE.items())
_AMOUNTS = (
    r"[-$€£¥₹\[( ]*+\.?[0-9]"  # A first digit, perhaps after a sign or a bracket.
    r"(?:[-0-9$€£¥₹.,;/ \t\])]|[km%](?!\w)|bb|chips?)*+"  # Only digits, separators and units.
)
_STAKE = rf"(?i)(?:{_LABEL})[:=,;|\t ]++(?P<amounts>{_AMOUNTS})"
"""Matches a label and its amounts, such as `Stack sizes: [100, 25bb]` or `to call = $5`."""
_LABEL_WORD = re.compile("(?i)stack|pot|posted|call|prize|payout")
"""A quick search, which rules out most lines before they are cut into tokens."""


def without_stake_lines(game: Game, source: Source) -> tuple[Source, list[Entry]]:
    """Returns the source without its stakes, and an entry for each stake that was taken out."""
    if len(source.lines) > _MOST_LINES:
        return source, []
    if not any(_LABEL_WORD.search(line.text) for line in source.lines):
        return source, []

    other_lines: list[Line] = []
    entries: list[Entry] = []
    for line in source.lines:
        stakes, rest = _split_off_stakes(game, line)
        entries += stakes
        if not stakes:
            other_lines.append(line)
        elif rest:
            other_lines.append(line._replace(text=rest.strip()))
    return source._replace(lines=other_lines), entries


def _split_off_stakes(game: Game, line: Line) -> tuple[list[Entry], str]:
    """Returns a line's stakes, and the rest of its text: `AsKs; QQ; pot: 75` leaves `AsKs; QQ`."""
    if not _LABEL_WORD.search(line.text):
        return [], line.text
    text = text_of(tokens_of(game, line))  # This drops any comment, list mark or emphasis.
    # The whole line is tried first, since a `;` may separate amounts: `stacks: 100; 25`.
    if stake := _stake_in(line, text):
        return [stake], ""

    stakes = []
    other_cells = []
    for cell in text.split(";"):
        if stake := _stake_in(line, cell):
            stakes.append(stake)
        else:
            other_cells.append(cell)
    return stakes, ";".join(other_cells)


def _stake_in(line: Line, text: str) -> Entry | None:
    """Returns an entry if the text is just a stake's label and its amounts, or else None."""
    match = re.fullmatch(_STAKE, text.replace('"', " ").strip(" \t,;|"))
    if not match:
        return None
    role = next(role for role in _LABEL_BY_ROLE if match[role])
    amounts = match["amounts"].strip()

    # `Call: 15%` and `Call: 22-99` are a player and a range, if anything.
    is_percent_range = role != PRIZES and "%" in amounts
    is_span = role == CALL and "-" in amounts[1:]
    if is_percent_range or is_span:
        return None
    return Entry(line, role, label=amounts, cards=())
