"""Finds where a hand in PHH (Poker Hand History) ends, and decodes its TOML for `phh.py` to read.

A file of several hands has a *TOML table* for each: a *title* such as `[2]`, and then *statements*
such as `antes = [0, 0]`. A lone hand has no title. `tomllib` can only decode a whole document, and
one broken hand would then make all the others unreadable. So the patterns here follow TOML just far
enough to find each hand's end, even if the hand is broken, or runs into a hand in another format.

>>> text = "[1]\\nvariant = 'NT'\\nantes = [0,\\n0]\\n\\n[2]\\nvariant = 'PO'"
>>> toml = toml_table_at(text, 0, len(text))
>>> decode_toml(text[: toml.end])
('[1]', {'variant': 'NT', 'antes': [0, 0]})
"""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from handrank.reading.histories import ohh, room_words
from handrank.reading.histories.fields import NUMBER_TOO_LARGE
from handrank.reading.histories.played_hand import UnreadError

_PHH_KEYS = {"variant", "starting_stacks", "blinds_or_straddles", "actions"}
"""The keys of which any one shows that a TOML table is a hand."""

_STRING = r"""(?:"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')"""
"""Matches a string on one line, in either kind of quotes."""
_LONG_STRING = r"""(?s:"{3}.*?"{3,5}|'{3}.*?'{3,5})"""
"""Matches a string in triple quotes, which may have several lines."""
_SIMPLE_KEY = rf"(?:[A-Za-z0-9_-]++|{_STRING})"
_KEY = rf"{_SIMPLE_KEY}(?:[ \t]*+\.[ \t]*+{_SIMPLE_KEY})*+"
"""Matches `antes`, `"my note"` or `source.site`."""
_TITLE = r"""\[\[?[\w"' .-]{1,99}\]\]?(?=[ \t]*+(?:#.*+)?(?:\n|\Z))"""
"""Matches `[2]` or `[[hands]]`, with nothing but a comment after it on its line."""
_SPACE_AND_COMMENTS = r"(?:\s++|#.*+)*+"
_SURE_STATEMENT = rf"""{_KEY}[ \t]*+=[ \t]*+(?:["'\[]|[\w.:+-]++[ \t]*+(?:#|\n))"""
"""Matches `a = "`, `a = [`, or a whole line such as `a = 5`; but not a player's `E=mc2: folds`."""

HAND_START = rf"(?:{_TITLE}{_SPACE_AND_COMMENTS})?{_SURE_STATEMENT}"
"""Matches what could be the start of a hand in TOML: any title, and the first statement."""
VARIANT_STATEMENT = r"""variant[ \t]*+=[ \t]*+["'][A-Z0-9/]{2,8}["']"""
"""Matches `variant = "NT"`, which starts most hands. In joined files it may be mid-line."""

_JOINED_HAND_START = "|".join(
    [
        room_words.HEADER.pattern,
        ohh.HAND_START.pattern,
        VARIANT_STATEMENT,
        rf"""(?<=[\]"'\w]){_TITLE}""",  # The `[2]` of `antes = [0, 0][2]`.
    ]
)
"""Matches the start of another hand in mid-line, where a file with no last newline was joined."""
_LIST_OF_NUMBERS = r"\[[-, .0-9]*+\]"
_LIST_OF_STRINGS = r"""\[(?:(?:"[^"\\\n]*+"|'[^'\n]*+'),? ?)*+\]"""
_USUAL_VALUE = rf" (?:{_LIST_OF_NUMBERS}|{_LIST_OF_STRINGS}|\w++)(?=\n)"
"""Matches a list or a word that is the whole rest of its line, such as ` [1, 2]` or ` true`."""
_LIST_GOES_ON = rf"[,\[]{_SPACE_AND_COMMENTS}(?!{_KEY}[ \t]*+=|\[[0-9]+\]\n)"
"""Matches a comma or a `[` and any line ends after it, unless a statement or a title is next."""
_VALUE = (
    rf"(?:{_USUAL_VALUE}"  # Matching the usual value in one step is much quicker.
    rf"|{_LONG_STRING}"
    rf"|{_STRING}(?![A-Za-z])"  # With a letter after it, the quote belongs to another hand.
    r"|[ \t0-9.]"  # These can start no hand, so they are spared the slow test below.
    rf"|(?!{_JOINED_HAND_START})(?:{_LIST_GOES_ON}|[^\n#])"
    rf"|{_SPACE_AND_COMMENTS}[,\]]"  # A list's comma or end may be on a later line.
    r")*+"
)
"""Matches a TOML value, even a broken one. Only a list or a long string may have several lines."""
_STATEMENT = re.compile(
    rf"{_SPACE_AND_COMMENTS}(?!{_TITLE})(?:(?P<key>{_KEY})[ \t]*+=)?(?P<value>{_VALUE})"
)
"""Matches the next statement. Any other line is matched too, as a value with no key."""
_COMMENTS = re.compile(r"(?:\s*+#.*+)*+")
_TITLE_OR_KEY = re.compile(rf"{_TITLE}|{_KEY}[ \t]*+=")
_TITLE_LINE = re.compile(_TITLE)

# Text that matches either of these would take `tomllib` gigabytes, or minutes.
_MOST_DOTS_IN_A_KEY = 32
_DEEP_KEY = re.compile(rf"\.(?:[ \t]*+{_SIMPLE_KEY}[ \t]*+\.){{{_MOST_DOTS_IN_A_KEY}}}")
_LONG_HEX_NUMBER = re.compile(r"0[xob][0-9A-Fa-f_]{1000}")


class TomlTable(NamedTuple):
    """Where a TOML table ends, and the signs that it is a hand."""

    end: int
    """The position in the text just after the table's last statement and any comments."""
    has_phh_keys: bool
    is_numbered: bool
    """Whether the table's title is a number, as in `[2]`."""


def toml_table_at(text: str, start: int, limit: int) -> TomlTable | None:
    """Finds the end of the TOML table at `start`, or returns None if no title or key is there.

    The table ends before the next title, before a key that shows the start of another hand, before
    text that isn't TOML, or else at `limit`.
    """
    if not _TITLE_OR_KEY.match(text, start, limit):
        return None
    title = _TITLE_LINE.match(text, start, limit)
    end = title.end() if title else start
    position = end  # This passes `end` when a bad line has followed the last statement.
    keys: list[str] = []
    while statement := _STATEMENT.match(text, position, limit):
        if statement["key"]:
            key = statement["key"].strip("\"'")
            # Lone hands have no titles, so where their files were joined, a new hand shows by
            # repeating the first key, or the key `variant`.
            starts_next_hand = key in keys[:1] or (key == "variant" and key in keys)
            if starts_next_hand:
                break
            keys.append(key)
            end = statement.end()
        else:
            # One bad line among the statements is a fault of this hand. Two are other text.
            follows_bad_line = position > end
            if follows_bad_line or not statement["value"]:
                break
        position = statement.end()
    comments = _COMMENTS.match(text, end, limit)
    assert comments
    has_phh_keys = not _PHH_KEYS.isdisjoint(keys)
    is_numbered = title is not None and title[0].strip("[] ").isdigit()
    return TomlTable(comments.end(), has_phh_keys, is_numbered)


def decode_toml(text: str) -> tuple[str, dict[str, Any]]:
    """Returns the title of one TOML table, or "" if it has none; and its keys and values."""
    import tomllib  # Most reviews have no PHH, and start sooner without it.

    # Such text would take `tomllib` too much time or memory, so it is refused beforehand.
    if _DEEP_KEY.search(text):
        raise UnreadError(f"a key has too many dots; expected at most {_MOST_DOTS_IN_A_KEY}")
    if _LONG_HEX_NUMBER.search(text):
        raise UnreadError(NUMBER_TOO_LARGE)
    title_line = _TITLE_LINE.match(text)
    title = title_line[0] if title_line else ""
    try:
        return title, tomllib.loads(text.removeprefix(title), parse_float=Decimal)
    except ArithmeticError:
        raise UnreadError(NUMBER_TOO_LARGE) from None
    except (ValueError, RecursionError) as error:
        raise UnreadError(f"it is unfinished, or isn't TOML: {error!s:.80}") from None
