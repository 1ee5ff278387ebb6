"""Cutting a line into *tokens*. Nothing is stripped first, so a mark is known by its place."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from handrank.deals import Written
from handrank.errors import InputError, quoted
from handrank.reading.cards import CARD_NAME, SIGNS, reader_of
from handrank.reading.lines.words import (
    CARDS,
    DECIMAL,
    LONGEST_WORD,
    NAME,
    NEAR,
    NUMBER,
    QUALIFIER,
    RANDOM,
    SIGN,
    TAG,
    TERM,
    VERSUS,
    Word,
    classified,
)
from handrank.reading.source import Line
from handrank.reading.vocabulary import COUNTED, NUMBERED, RANDOM_PHRASE
from handrank.rules.game import Game, kept_in_game

QUOTES = "\"'`\u2018\u2019\u201c\u201d"
OPENERS, CLOSERS = "([{", ")]}"
VALUES = {CARDS, TERM, NUMBER, RANDOM, NEAR, TAG}
"""The kinds of token that say what someone holds."""
TAG_TEXT = rf"\[ ?(/?) ?({DECIMAL}) ?(%?) ?\]"

_LONGEST_NUMBER = 6
_BULLET = r"[-+•◦▪‣·●\ufffd]|\*(?!\s++(?:vs?\b|versus|[;,!&|]|\*(?: |$)))"
_START = (
    r"(?://|--).*|(?:```|~~~)[`~]*+ *+(?:[a-z][a-z+-]*+[0-9]?$)?"
    rf"|(?:>\s*+|•|(?:{_BULLET}|\(?[0-9]++\)|[0-9]++\.|[a-z]\))\s++)++"
)
"""What may start a line: a comment, a code fence, or the marks of a list."""
_MARKUP = r"[\[<]/?(?:[bius]|p|br|pre|code|li|[ou]l|em|strong|div|tt|quote|spoiler) ?/?[\]>]|```"
_LETTER = rf"(?:[^\s,;|:=!&@<>{QUOTES}()\[\]{{}}•]|@(?=[^\W\d]))"
_WORD = (
    rf"(?:{CARD_NAME}|{RANDOM_PHRASE}|<rank> [{SIGNS}]|[{SIGNS}] <rank>)(?![\w{SIGNS}])"
    r"|(?<= )[0-2][0-9](?::[0-5][0-9])++(?!\S)"  # A time of day.
    rf"|{_LETTER}++(?:['\u2019][^\W\d]{_LETTER}*+)*+(?: ?%| \+(?!\w))?"
)
_TAG = rf"(?!(?<![\w+*])\[[2-9]{{2}}\](?! ?[\w*!])){TAG_TEXT}"
"""`[99]` with no term beside it is a list of one pair."""


class Token(NamedTuple):
    """Its first four fields are as in `Word`. Two tokens may be equal, so `id` tells them apart."""

    kind: str
    cards: Written
    is_term: bool
    nearly: int
    text: str
    gap: str
    """The spaces before it."""
    line: Line

    def error(self, problem: str) -> InputError:
        """`problem` follows the token's text, as in `is no card; expected...`."""
        return self.line.error(f"{quoted(self.text)} {problem}")

    def made(self, kind: str, text: str | None = None) -> "Token":
        """Returns a token of another kind, in this one's place."""
        return Token(kind, (), kind == TERM, 0, text or self.text, self.gap, self.line)


def text_of(tokens: Iterable[Token]) -> str:
    return "".join([token.gap + token.text for token in tokens]).strip(" ")


def named(tokens: Iterable[Token]) -> str:
    """Returns the tokens for a message, each in quotes."""
    return ", ".join(quoted(token.text) for token in tokens)


def with_its_tags(name: str, line: Line) -> str:
    """A player may be called `<b>Ann</b>`, so tags that enclose just a name are part of it."""
    if not name or "/" not in line.text:
        return name
    tags = f"(?i:{_MARKUP}){{1,3}}"
    found = re.search(tags + re.escape(name) + tags, line.text)
    return found[0] if found else name


def values_in(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.kind in VALUES]


def card_count(tokens: Iterable[Token]) -> int:
    return sum([len(token.cards) for token in tokens])


def tokens_of(game: Game, line: Line, cell: str | None = None) -> list[Token]:
    """Returns the tokens that aren't marks: of the line, or of one of its cells."""
    tokens = _with_numbered_names(list(_cut(game, line, cell)))
    if "#" in line.text and cell is None:
        tokens = tokens[: _start_of_comment(tokens)]
    return tokens


def _cut(game: Game, line: Line, cell: str | None) -> Iterator[Token]:
    text, gap, emphasis = line.text if cell is None else cell, "", list[str]()
    if cell is None and not text[:2].isalpha() and (marks := re.match(_START, text.lstrip())):
        text = text.lstrip()[marks.end() :]
    for found in _pattern(game).finditer(text):
        gap += found["gap"]
        if found["word"]:
            words = _unmarked(game, found["word"], emphasis, gap)
        else:
            words = [found["tag"] or found["sign"]] if not found["mark"] else []
        for word in words:
            facts = Word(TAG) if found["tag"] else classified(game, word)
            yield Token(*facts, word, gap, line)
            gap = ""


@kept_in_game
def _pattern(game: Game) -> re.Pattern[str]:
    word, tag = reader_of(game).pattern(_WORD), _TAG if game.takes_ranges else "(?!)"
    kinds = rf"(?P<mark>{_MARKUP}|(?<= )//.*)|(?P<tag>{tag})|(?P<word>{word})|(?P<sign>.)"
    return re.compile(f"(?i)(?P<gap> *+)(?:{kinds})")


def _unmarked(game: Game, word: str, emphasis: list[str], gap: str) -> list[str]:
    """Returns a word without its emphasis or full stop. A dash at its end is a word of its own.

    `emphasis` has the marks that are open. Stars that make a term, as in `*A*`, are never marks.
    """
    if word.isalnum() or len(word) > LONGEST_WORD:
        return [word]
    if emphasis and word.rstrip(".").endswith(emphasis[-1]) and (word != emphasis[-1] or not gap):
        inner = word.rstrip(".").removesuffix(emphasis.pop())
        return _unmarked(game, inner, emphasis, gap) if inner else []
    if word == "." and not gap:
        return []
    if word[1:] and word[-1] in ".-" and not re.match(r"\*\*[A-Z]\.", word):
        kind = classified(game, word[:-1]).kind
        if word[-1] == "-" and kind in VALUES | {NAME}:
            return [word[:-1], "-"]
        if kind in VALUES - {NEAR}:
            return [word[:-1]]
    if classified(game, word).kind not in (NAME, NEAR, SIGN):
        return [word]
    if len(emphasis) < 4 and (opening := re.match(r"(?:\*{1,3}+|_{1,3}+)(?=.)", word)):
        emphasis.append(opening[0])
        return _unmarked(game, word[opening.end() :], emphasis, gap)
    return [word]


def _with_numbered_names(tokens: list[Token]) -> list[Token]:
    """Makes one word of a name and the number or letter that is part of it: `Day 22`, `Seat A`."""
    joined: list[Token] = []
    for index, token in enumerate(tokens):
        if token.kind in VALUES and joined and tokens[index - 1].kind == NAME:
            following = tokens[index + 1].text if index + 1 < len(tokens) else ""
            if _is_number_of(joined[-1], token, following):
                joined[-1] = joined[-1].made(NAME, text_of([joined[-1], token]))
                continue
        joined.append(token)
    return joined


def _is_number_of(name: Token, token: Token, following: str) -> bool:
    """Whether `token` only says which `name` it is. `following` is the text of the next token."""
    is_one_character = len(token.text) == 1 and token.text.isalnum()
    if not (token.kind == NUMBER or is_one_character) or len(token.text) > _LONGEST_NUMBER:
        return False
    word = name.text.lower()
    if word in COUNTED or word == "hand":
        return True
    if word in NUMBERED and (is_one_character or following == ":"):
        return True
    ends_cell = following in ("\t", ",", ";", "|", "-")
    return ends_cell and not (token.is_term or token.cards)


def _start_of_comment(tokens: list[Token]) -> int:
    """A `#` at the start or after a space begins a comment, unless it is in a name or a header."""
    for index, token in enumerate(tokens):
        if token.text[0] == "#" and (token.gap or not index or tokens[index - 1].text == "\t"):
            before, after = tokens[index - 1] if index else None, tokens[index + 1 : index + 9]
            if not _is_in_name(before, token.text[1:], after):
                return index
            tokens[index] = token.made(NAME)
    return len(tokens)


def _is_in_name(before: Token | None, tag: str, after: list[Token]) -> bool:
    """Whether a `#` is as in `Player #1`, `Team #red: As Ks`, `#1 As Ks` or `#,name,hand`."""
    following = after[0].text if after else ""
    if not tag:
        has_heading = any(re.match("(?i)hand|cards|hero", each.text) for each in after)
        return has_heading and following in (",", ";", "|", "\t")
    if before and before.kind in (NAME, QUALIFIER):
        return tag.isdigit() or following == ":"
    is_range = len(tag) == 2 and tag.isdigit() and set(tag).isdisjoint("01")
    if following == ":":
        kinds = {each.kind for each in values_in(after)}
        is_hand = kinds - {NUMBER} or (not is_range and kinds)
        return tag.isdigit() and len(tag) <= 3 and bool(is_hand)
    is_first = not before or before.text in ";|" or before.kind == VERSUS
    has_cards = any(each.kind == CARDS for each in after)
    return is_first and tag.isdigit() and len(tag) <= 3 and not is_range and has_cards
