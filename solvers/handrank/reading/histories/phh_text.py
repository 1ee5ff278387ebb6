"""The text of a hand in PHH: where its TOML ends, and what that TOML holds."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from handrank.reading.histories import ohh
from handrank.reading.histories.played_hand import UnreadError
from handrank.reading.histories.room_words import HEADER

_MOST_KEY_PARTS = 32
_MOST_DIGITS = 1000
_PHH_KEYS = {"variant", "starting_stacks", "blinds_or_straddles", "actions"}

_STRING = r"""(?:"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')"""
_LONG_STRING = r"""(?s:"{3}.*?"{3,5}|'{3}.*?'{3,5})"""
_KEY_PART = rf"(?:[A-Za-z0-9_-]++|{_STRING})"
_KEY = rf"{_KEY_PART}(?:[ \t]*+\.[ \t]*+{_KEY_PART})*+"
_TITLE = r"""\[\[?[\w"' .-]{1,99}\]\]?(?=[ \t]*+(?:#.*+)?(?:\n|\Z))"""
"""The line that names a table. In a file of several hands, each is a table."""
_GAP = r"(?:\s++|#.*+)*+"
_SURE_STATEMENT = rf"""{_KEY}[ \t]*+=[ \t]*+(?:["'\[]|[\w.:+-]++[ \t]*+(?:#|\n))"""
START = rf"(?:{_TITLE}{_GAP})?{_SURE_STATEMENT}"
"""Matches the start of a hand in TOML, and not a line about a player such as `E=mc2`."""
VARIANT = r"""variant[ \t]*+=[ \t]*+["'][A-Z0-9/]{2,8}["']"""
"""The usual first key. Where files were joined, it may be in mid-line."""

_NEXT_HAND = rf"""{HEADER.pattern}|{ohh.START.pattern}|{VARIANT}|(?<=[\]"'\w]){_TITLE}"""
_PLAIN_VALUE = r""" (?:\[[-, .0-9]*+\]|\[(?:(?:"[^"\\\n]*+"|'[^'\n]*+'),? ?)*+\]|\w++)(?=\n)"""
"""Matches the commonest forms of a TOML value in one step, which is much quicker."""
_VALUE = (
    rf"(?:{_PLAIN_VALUE}|{_LONG_STRING}|{_STRING}(?![A-Za-z])|[ \t0-9.]"
    rf"|(?!{_NEXT_HAND})(?:[,\[]{_GAP}(?!{_KEY}[ \t]*+=|\[[0-9]+\]\n)|[^\n#])"
    rf"|{_GAP}[,\]])*+"
)
"""Matches a TOML value, even a broken one. Only a list may go on to the next line."""
_STATEMENT = re.compile(rf"{_GAP}(?!{_TITLE})(?:(?P<key>{_KEY})[ \t]*+=)?(?P<value>{_VALUE})")
_COMMENTS = re.compile(r"(?:\s*+#.*+)*+")
_STARTS_TABLE = re.compile(rf"{_TITLE}|{_KEY}[ \t]*+=")
_TABLE_TITLE = re.compile(_TITLE)
# These would take tomllib gigabytes, or minutes.
_DEEP_KEY = re.compile(rf"\.(?:[ \t]*+{_KEY_PART}[ \t]*+\.){{{_MOST_KEY_PARTS}}}")
_LONG_NUMBER = re.compile(rf"0[xob][0-9A-Fa-f_]{{{_MOST_DIGITS}}}")


class TomlTable(NamedTuple):
    end: int
    has_phh_keys: bool
    is_numbered: bool
    """Whether its title is a number, as in `[2]`."""


def table_at(text: str, start: int, limit: int) -> TomlTable | None:
    """Finds the end of the table that starts here, with or without a title, if one does.

    A lone hand has no title, so a key that comes again shows where the next hand starts.
    """
    if not _STARTS_TABLE.match(text, start, limit):
        return None
    title = _TABLE_TITLE.match(text, start, limit)
    end = place = title.end() if title else start
    keys: list[str] = []
    while statement := _STATEMENT.match(text, place, limit):
        if statement["key"]:
            key = statement["key"].strip("\"'")
            if key in keys[:1] or (key == "variant" and key in keys):
                break
            keys.append(key)
            end = statement.end()
        elif place > end or not statement["value"]:
            break  # One bad line among the keys is a fault of this table. Two are other text.
        place = statement.end()
    comments = _COMMENTS.match(text, end, limit)
    assert comments
    is_numbered = title is not None and title[0].strip("[] ").isdigit()
    return TomlTable(comments.end(), not _PHH_KEYS.isdisjoint(keys), is_numbered)


def decode(text: str) -> tuple[str, dict[str, Any]]:
    """Returns a table's title, if it has one, and its keys and values."""
    import tomllib  # Most reviews have no PHH, and start sooner without it.

    if _DEEP_KEY.search(text):
        raise UnreadError(f"a key has too many dots; expected at most {_MOST_KEY_PARTS}")
    if _LONG_NUMBER.search(text):
        raise UnreadError("it has a number that is too large")
    found = _TABLE_TITLE.match(text)
    title = found[0] if found else ""
    try:
        return title, tomllib.loads(text.removeprefix(title), parse_float=Decimal)
    except ArithmeticError:
        raise UnreadError("it has a number that is too large") from None
    except (ValueError, RecursionError) as error:
        raise UnreadError(f"it is unfinished, or isn't TOML: {error!s:.80}") from None
