"""What decorates a line and means nothing: comments, list marks, emphasis and code fences."""

import re
from collections.abc import Iterable

from handrank.reading.card_text import CardReader
from handrank.reading.hand_text import is_random
from handrank.reading.ranges.words import is_term
from handrank.reading.source import Line
from handrank.reading.typos import cards_in, could_be_hand

_SEPARATORS = " \t,;|\"'-=_*:+~.[]{}\N{EN DASH}\N{EM DASH}\N{BOX DRAWINGS LIGHT HORIZONTAL}\x1a"
_BULLETS = "-*+•◦▪‣·●\N{EN DASH}\N{EM DASH}\N{REPLACEMENT CHARACTER}"
_LIST_MARKS = rf"\s*+(?:>\s*+|•|(?:[{_BULLETS}]|\(?[0-9]++\)|[0-9]++\.|[a-z]\))\s++)++"
_EMPHASIS = r"(?<![\w*])(\*{1,3}+|_{1,3}+)(?=[^\s,;:@!|])([^*]{1,100}?)(?<=\S)\1(?![\w*])"
_FENCE = r"\s*+(?:`{3,}+|~{3,}+) *+([\w+-]*+)"
_HASH = r"(?<!\S)#"
_INDEX_HEADING = r"(?i)\|? *+# *+[,;|].*\b(?:hand|cards|hero)"
_NO_MARKS = re.compile(r"[0-9A-Za-z][0-9A-Za-z ,;:\t♠♥♦♣]*+")
_LONGEST_NAME = 40


def without_marks(reader: CardReader, lines: Iterable[Line]) -> list[Line]:
    """The lines that have more than marks and separators, without their marks."""
    kept, any_hand = [], "*" * reader.game.dealt_size * bool(reader.game.takes_ranges)
    for line in lines:
        if _NO_MARKS.fullmatch(line.text) or line.text == any_hand:
            kept.append(line)
        elif (text := _unmarked(reader, line.text)).strip(_SEPARATORS):
            kept.append(line if text == line.text else line._replace(text=text))
    return kept


def _unmarked(reader: CardReader, text: str) -> str:
    if "```" in text or "~~~" in text:
        if (fence := re.fullmatch(_FENCE, text)) and not could_be_hand(reader, fence[1]):
            return ""
        text = text.strip("`~ ")
    if "*" in text or "_" in text:
        text = re.sub(_EMPHASIS, r"\2", text)
    if not text[:2].isalpha() and (marks := re.match(_LIST_MARKS, text)):
        text = text[marks.end() :]
    if "#" in text and not re.match(_INDEX_HEADING, text):
        text = text[: _start_of_comment(reader, text)]
    return text.rstrip()


def _start_of_comment(reader: CardReader, text: str) -> int:
    """A `#` at the start or after a space begins a comment, unless it is in a name."""
    for found in re.finditer(_HASH, text):
        start = found.start()
        before = text[max(start - _LONGEST_NAME, 0) : start]
        after = text[start + 1 : start + 4 * _LONGEST_NAME].partition(" #")[0]
        if not _is_in_name(reader, before, after):
            return start
    return len(text)


def _is_in_name(reader: CardReader, before: str, after: str) -> bool:
    """Whether a `#` is as in `Player #1`, `Team #red: As Ks`, `#1: As Ks` or `#1 As Ks`."""
    if not (tag := re.match(r"\w+", after)):
        return False
    *_, second_last, last = "", "", *reader.words(before)
    is_hand = (
        reader.count(last) or is_term(reader, last) or is_random([last]) or second_last == "any"
    )
    follows_name, is_number = last.isalpha() and not is_hand, tag[0].isdigit()
    if follows_name and is_number:
        return True
    is_place = is_number and len(tag[0]) <= 3
    name, colon, hand = after.partition(":")
    if colon and not cards_in(reader, name):
        is_weight = is_term(reader, name) and re.match(r" ?[0-9.]+%?(?:,|$)", hand)
        return (follows_name or is_place) and not is_weight and could_be_hand(reader, hand)
    # With no colon, a number such as 99 could begin a range that is commented out.
    is_first = not last or before.rstrip().endswith(";")
    return is_first and is_place and not is_term(reader, tag[0]) and cards_in(reader, after) > 0
