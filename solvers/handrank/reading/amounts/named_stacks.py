"""This module reads players' names and stacks from a line, such as `Ann: 6100, Bo: 3900`.

A name may have a number in it, and no number may be silently lost in a name, or be taken for a
stack. So a line is read only if all of it is players who are written alike.

>>> line = Line("stacks", 0, "Seat 3 6.1k, Bo Jr. 3,900")
>>> [(stack.name, stack.amount) for stack in named_stacks_in(line)]
[('Seat 3', '6.1k'), ('Bo Jr.', '3,900')]
>>> named_stacks_in(Line("stacks", 0, "Seat 3"))
[]
"""

import re
from typing import NamedTuple

from handrank.reading.amounts.numbers import CURRENCY, UNIT
from handrank.reading.source import Line

EXPECTED_PLAYER = "expected each player's name and stack, as in 'Ann: 6100'"

_LONGEST_NAME = 100
_BEFORE_UNIT = rf"-?(?:{CURRENCY} ?)?-?\.?[0-9][0-9.]*+(?:e[-+]?[0-9]++)?[km]?"
_NUMBER = rf"{_BEFORE_UNIT}(?:{UNIT}| (?:{UNIT})(?! [0-9]))?(?!\w)"
"""Matches a number with its units, up to any comma or space among its digits. In `SB 50 BB 200`,
the `BB` is the next name, and no unit."""
_NO_COLON_NEXT = r"(?! *[:=])"
_NUMBERS = rf"{_NUMBER}(?:[, ](?=[0-9]){_NUMBER}{_NO_COLON_NEXT})*+"
"""Matches `6,100`, and also `6 100` and `6100,25`, so that they can be refused as a whole."""
_NUMBERED_NAME = r"(?:seat|player) [0-9]{1,2}(?![\w.])|(?:villain|opponent) [0-9](?= [0-9])"
"""Matches a word and a number that only says which player is meant: `Seat 3`."""
_SEAT_BEFORE_NAME = r"(?i)^seat [0-9]{1,2}:? +"
"""Matches the start of a hand history's `Seat 3: Ann (6100 in chips)`."""
_PLAYER = re.compile(
    rf"(?i)(?P<name>(?>\b(?:{_NUMBERED_NAME})|.){{1,{_LONGEST_NAME}}}?)"
    r"(?P<link> *+[:=,;|\t][\s:=]*+| ++- ++| ++)"
    rf"\(?(?P<amount>{_NUMBERS})(?: in chips)?\)?{_NO_COLON_NEXT}"
    r"(?:[\s,;/|]++|$)"
)
_WORD_LIKE_A_NUMBER = re.compile(rf"(?<![^\s,;/|(])-?{CURRENCY}?[0-9][^\s,;/|]*")
"""Matches a number among a name's words, even a mistyped one such as `61OO`."""


class WrittenStack(NamedTuple):
    """One player's stack, as it was written."""

    line: Line
    name: str
    """The player's name, or "" if they have none."""
    amount: str
    link: str = ""
    """The sign between the name and the amount, such as `:`. It is "" for mere spaces."""
    is_cell: bool = False
    """Whether the amount is surely all of one cell, so that `12 500` or `12,5` is one number."""


def has_names(text: str) -> bool:
    """Whether a text has more than amounts and their separators, as `5k, 20 bb` doesn't."""
    amount = rf"(?i:{_BEFORE_UNIT}(?: ?(?:{UNIT}))?(?!\w))|\b(?:nan|inf)\b"
    return bool(re.search(r"[^\W\d]|[:=]", re.sub(amount, "", text)))


def named_stacks_in(line: Line) -> list[WrittenStack]:
    """Returns the players on a line, or [] unless it has only names that each have a stack."""
    text = re.sub(r'["\u201c\u201d]|\*\*', "", line.text).strip("|\t ")
    stacks = []
    position = 0
    while position < len(text):
        player = _PLAYER.match(text, position)
        if not player:
            return []
        link = player["link"].strip(" ")[:1]
        is_cell = link in ("\t", ";", "|") or f'"{player["amount"]}"' in line.text
        if link == "," and "," in player["amount"] and not is_cell:  # `Ann,6,100` may be 3 cells.
            return []
        stacks.append(WrittenStack(line, player["name"].strip(), player["amount"], link, is_cell))
        position = player.end()

    # In `Table 2 Ann: 500`, the 2 is probably no stack.
    are_alike = len({bool(stack.link) for stack in stacks}) == 1
    is_alone = len(stacks) == 1
    return stacks if are_alike and all(_is_a_name(stack, is_alone) for stack in stacks) else []


def _is_a_name(stack: WrittenStack, is_alone: bool) -> bool:
    """Whether the text before a stack is a name, and not a name with a stray number.

    The name of a player who `is_alone` on a line may start with a number, as in `50 Cent: 900`.
    """
    name = re.sub(_SEAT_BEFORE_NAME, "", stack.name)
    if re.search(".[:=]", name):  # Another player, who has no stack, has run into this one.
        return False
    numbers = list(_WORD_LIKE_A_NUMBER.finditer(name))
    if not numbers or re.fullmatch(r"(?i)(?:seat|player|villain|opponent) [0-9]{1,2}", stack.name):
        return True
    if re.fullmatch(r"[0-9]+[^\W\d]\w*", name) and stack.link:  # 2Fast
        return True
    if stack.link not in (":", "=") or len(numbers) > 1:
        return False
    [number] = numbers
    is_last_word = number.end() == len(name)
    return is_last_word or (is_alone and bool(re.match(r"[0-9]{1,2} ?[^\W\d]", name)))
