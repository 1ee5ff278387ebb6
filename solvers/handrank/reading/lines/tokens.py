"""This module cuts a line into *tokens*: its words and signs, each with a kind from `words.py`.

Decoration is dropped on the way: list marks, comments, Markdown emphasis, and HTML or forum markup.
It can't be stripped beforehand, since the same characters matter elsewhere. A `*` may be a bullet,
emphasis or any card, and a `#` may start a comment or be in a name.

A *term* is one word of a range, such as `QQ+`. A *near miss* is a mistyped card or term, such as
`AsKx`. A *tag* is a range's weight in brackets, such as `[75]`.

>>> from handrank.registry import find
>>> line = Line("in.txt", 1, "* **Player #1**: A* or 10 ♥.  # a remark")
>>> [token.text for token in tokens_of(find("holdem"), line)]
['Player', '#1', ':', 'A*', 'or', '10 ♥']
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from handrank.deals import WrittenCards
from handrank.errors import InputError, quoted
from handrank.reading.cards import CARD_NAME, SUIT_SYMBOLS, card_reader_of
from handrank.reading.lines.words import (
    CARDS,
    DECIMAL,
    LONGEST_WORD,
    NAME,
    NEAR_MISS,
    NUMBER,
    QUALIFIER,
    RANDOM,
    SIGN,
    TAG,
    TERM,
    VERSUS,
    Word,
    classify_word,
)
from handrank.reading.source import Line
from handrank.reading.vocabulary import RANDOM_PHRASE, SEAT_WORDS, TITLE_WORDS
from handrank.rules.game import Game, kept_in_game

QUOTES = "\"'`\u2018\u2019\u201c\u201d"
OPENERS = "([{"
CLOSERS = ")]}"
VALUE_KINDS = {CARDS, TERM, NUMBER, RANDOM, NEAR_MISS, TAG}
"""The kinds of a *value*: a token that could say what someone holds, unlike a name or a sign."""
WEIGHT_TAG = rf"\[ ?(/?) ?({DECIMAL}) ?(%?) ?\]"
"""Matches `[75]` or `[/75%]`. Its groups are the slash, the number and the percent sign."""

_LONGEST_NUMBER_IN_NAME = 6
_MOST_NESTED_EMPHASIS = 4
_LOOKAHEAD_AFTER_HASH = 8
"""How many tokens after a `#` are examined, to tell a name from a comment."""

# What may start a line and mean nothing.
_COMMENT_LINE = r"(?://|--).*"
_CODE_FENCE = r"(?:```|~~~)[`~]*+ *+(?:[a-z][a-z+-]*+[0-9]?$)?"  # ```text
_STAR_BULLET = r"\*(?!\s++(?:vs?\b|versus|[;,!&|]|\*(?: |$)))"  # Not the hand of `* vs AA`.
_BULLET = rf"[-+•◦▪‣·●\ufffd]|{_STAR_BULLET}"
_ITEM_NUMBER = r"\(?[0-9]++\)|[0-9]++\.|[a-z]\)"  # (1) 1) 1. a)
_LIST_MARKS = rf"(?:>\s*+|•|(?:{_BULLET}|{_ITEM_NUMBER})\s++)++"  # > - 1.
_LEADING_DECORATION = f"{_COMMENT_LINE}|{_CODE_FENCE}|{_LIST_MARKS}"

_MARKUP = r"[\[<]/?(?:[bius]|p|br|pre|code|li|[ou]l|em|strong|div|tt|quote|spoiler) ?/?[\]>]|```"
"""Matches HTML or forum markup, such as `<b>`, `<br />` or `[/quote]`."""
_TRAILING_COMMENT = "(?<= )//.*"
_LIST_OF_ONE_TERM = r"(?<![\w+*])\[[2-9]{2}\](?! ?[\w*!])"
"""Matches `[99]` with no term beside it to be weighted. That is a list, and no weight."""

# The forms of a word. `CardReader.pattern` fills in `<card_rank>` for a game's deck.
_WORD_CHARACTER = rf"(?:[^\s,;|:=!&@<>{QUOTES}()\[\]{{}}•]|@(?=[^\W\d]))"
"""Matches all but spaces and the grammar's signs. An `@` is in `@ann`, but a sign in `AQs@75`."""
_PHRASE = (
    rf"(?:{CARD_NAME}|{RANDOM_PHRASE}|cut off"
    rf"|<card_rank> [{SUIT_SYMBOLS}]|[{SUIT_SYMBOLS}] <card_rank>)"
    rf"(?![\w{SUIT_SYMBOLS}])"
)
"""Matches what is one word despite its spaces: `ace of spades`, `any two`, `cut off`, `A ♠`."""
_TIME_OF_DAY = r"(?<= )[0-2][0-9](?::[0-5][0-9])++(?!\S)"  # The colon in `20:00` ends no label.
_ORDINARY_WORD = (
    rf"{_WORD_CHARACTER}++"
    rf"(?:['\u2019][^\W\d]{_WORD_CHARACTER}*+)*+"  # An apostrophe within it: Ann's
    r"(?: ?%| \+(?!\w))?"  # A sign that has come loose from it: 15 %, QQ +
)


class Token(NamedTuple):
    """One word or sign of a line. The first four fields are those of its `Word`.

    Two tokens of a line may be equal, so code that must tell them apart uses `id` or `is`.
    """

    kind: str
    cards: WrittenCards
    is_term: bool
    near_miss_size: int
    text: str
    gap: str
    """The spaces before the token."""
    line: Line

    def error(self, problem: str) -> InputError:
        """Returns an error that quotes this token, and then the `problem`: `is not a card; ...`."""
        return self.line.error(f"{quoted(self.text)} {problem}")

    def with_kind(self, kind: str, text: str | None = None) -> "Token":
        """Returns a token to put in this one's place, of another kind and perhaps other text."""
        return Token(kind, (), kind == TERM, 0, text or self.text, self.gap, self.line)


def tokens_of(game: Game, line: Line, cell: str | None = None) -> list[Token]:
    """Returns a line's tokens, without its decoration and its comment.

    Given a `cell`, which is some of the line's text, it returns that text's tokens instead. A cell
    is not at the start of the line, so no list mark is looked for, and no `#` comment either.
    """
    text = _without_leading_decoration(line.text) if cell is None else cell
    tokens = _with_numbered_names(list(_scan(game, line, text)))
    if cell is None and "#" in line.text:
        return _without_comment(tokens)
    return tokens


def text_of(tokens: Iterable[Token]) -> str:
    """Returns the tokens' text, spaced as it was written."""
    return "".join([token.gap + token.text for token in tokens]).strip(" ")


def quoted_texts(tokens: Iterable[Token]) -> str:
    """Returns a list of the tokens for a message, each in quotes: `'75', 'JC'`."""
    return ", ".join(quoted(token.text) for token in tokens)


def values_in(tokens: Iterable[Token]) -> list[Token]:
    """Returns the tokens that could say what someone holds: not names, signs or other words."""
    return [token for token in tokens if token.kind in VALUE_KINDS]


def card_count(tokens: Iterable[Token]) -> int:
    return sum([len(token.cards) for token in tokens])


def with_enclosing_markup(name: str, line: Line) -> str:
    """Returns a name with any markup that enclosed just that name, as in `<b>Ann</b>`.

    The markup was dropped from the tokens, but a player may really be called that.
    """
    if not name or "/" not in line.text:  # Markup closes with a slash, as in `</b>`.
        return name
    markup = f"(?i:{_MARKUP}){{1,3}}"
    enclosed = re.search(markup + re.escape(name) + markup, line.text)
    return enclosed[0] if enclosed else name


def _without_leading_decoration(text: str) -> str:
    """Removes a line's list marks or code fence, or the whole line if it is a `//` comment."""
    if text[:2].isalpha():  # Most lines start with a word, and needn't be searched.
        return text
    decoration = re.match(_LEADING_DECORATION, text.lstrip())
    return text.lstrip()[decoration.end() :] if decoration else text


def _scan(game: Game, line: Line, text: str) -> Iterator[Token]:
    """Yields the tokens of some of a line's text, leaving out markup and emphasis."""
    gap = ""
    open_emphasis: list[str] = []
    for match in _token_pattern(game).finditer(text):
        gap += match["gap"]  # The spaces before something that is dropped go to the next token.
        if match["word"]:
            words = _undecorated_words(game, match["word"], open_emphasis, gap)
        elif match["dropped"]:
            continue
        else:
            words = [match["tag"] or match["sign"]]
        for word in words:
            facts = Word(TAG) if match["tag"] else classify_word(game, word)
            yield Token(*facts, word, gap, line)  # A `Word` has the first four fields of a `Token`.
            gap = ""


@kept_in_game
def _token_pattern(game: Game) -> re.Pattern[str]:
    """Returns a pattern for some spaces and then one token, or one thing to be dropped."""
    never = "(?!)"  # This matches nothing.
    tag = f"(?!{_LIST_OF_ONE_TERM}){WEIGHT_TAG}" if game.takes_ranges else never
    word = card_reader_of(game).pattern(f"{_PHRASE}|{_TIME_OF_DAY}|{_ORDINARY_WORD}")
    dropped = f"{_MARKUP}|{_TRAILING_COMMENT}"
    alternatives = f"(?P<dropped>{dropped})|(?P<tag>{tag})|(?P<word>{word})|(?P<sign>.)"
    return re.compile(f"(?i)(?P<gap> *+)(?:{alternatives})")


def _undecorated_words(game: Game, word: str, open_emphasis: list[str], gap: str) -> list[str]:
    """Returns what is left of a word without its emphasis or full stop: none, one or two words.

    `open_emphasis` is a stack of the marks that are not yet closed, such as the `**` of `**Mary`
    while `Ann**` is read. This function updates it. `gap` is the spaces before the word.
    """
    if word.isalnum() or len(word) > LONGEST_WORD:  # It has no marks, or isn't worth examining.
        return [word]
    if open_emphasis and _closes_emphasis(word, open_emphasis[-1], gap):
        inner = word.rstrip(".").removesuffix(open_emphasis.pop())
        return _undecorated_words(game, inner, open_emphasis, gap) if inner else []
    if word == "." and not gap:  # The full stop of `[As Ks].`
        return []
    if words := _split_off_ending(game, word):
        return words

    # Last, look for emphasis that opens here. Stars that make a term, as in `*A*`, are not that.
    if classify_word(game, word).kind not in (NAME, NEAR_MISS, SIGN):
        return [word]
    opening = re.match(r"(?:\*{1,3}+|_{1,3}+)(?=.)", word)
    if opening and len(open_emphasis) < _MOST_NESTED_EMPHASIS:
        open_emphasis.append(opening[0])
        return _undecorated_words(game, word[opening.end() :], open_emphasis, gap)
    return [word]


def _closes_emphasis(word: str, mark: str, gap: str) -> bool:
    """Whether a word ends with the open `mark`. A mark with a space before it closes nothing."""
    stands_alone = word == mark and gap
    return word.rstrip(".").endswith(mark) and not stands_alone


def _split_off_ending(game: Game, word: str) -> list[str]:
    """Returns a word's pieces if it ends with a full stop or a dash that isn't its own; or else [].

    `Ks.` gives `["Ks"]`, and `Ann-` gives `["Ann", "-"]`. A name keeps its full stop, as in
    `J. Smith`. So does a near miss, so that its error quotes it as it was written.
    """
    if len(word) < 2 or word[-1] not in ".-":
        return []
    if re.match(r"\*\*[A-Z]\.", word):  # `**J.` is an initial in bold, and not Omaha's term `**J`.
        return []
    stem = word[:-1]
    kind = classify_word(game, stem).kind
    if word[-1] == "-" and (kind in VALUE_KINDS or kind == NAME):
        return [stem, "-"]
    return [stem] if kind in VALUE_KINDS and kind != NEAR_MISS else []


def _with_numbered_names(tokens: list[Token]) -> list[Token]:
    """Makes one name of a word and the number or letter that belongs to it: `Day 22`, `Seat A`."""
    joined: list[Token] = []
    for index, token in enumerate(tokens):
        if token.kind in VALUE_KINDS and index > 0 and tokens[index - 1].kind == NAME:
            name = joined[-1]
            following = tokens[index + 1].text if index + 1 < len(tokens) else ""
            if _belongs_to_name(name, token, following):
                joined[-1] = name.with_kind(NAME, text_of([name, token]))
                continue
        joined.append(token)
    return joined


def _belongs_to_name(name: Token, token: Token, following: str) -> bool:
    """Whether `token` is in the `name` before it, as the 2 of `Player 2` is, and not to be played.

    `following` is the next token's text.
    """
    is_one_character = len(token.text) == 1 and token.text.isalnum()
    is_short_number = token.kind == NUMBER and len(token.text) <= _LONGEST_NUMBER_IN_NAME
    if not (is_short_number or is_one_character):
        return False
    word = name.text.lower()
    if word in TITLE_WORDS or word == "hand":  # `Day 22`
        return True
    # `Player 2`, or `Villain 22:`. Without its colon, that would be a player and a pair of twos.
    if word in SEAT_WORDS and (is_one_character or following == ":"):
        return True
    # After any other word, the number must end a cell and have no other meaning: `Bob 1,AsKs`.
    ends_cell = following in ("\t", ",", ";", "|", "-")
    return ends_cell and not (token.is_term or token.cards)


def _without_comment(tokens: list[Token]) -> list[Token]:
    """Returns the tokens before a `#` comment, which starts the line or follows a space or a tab.

    A `#` in a name (`Player #1`) or a header (`#,name,hand`) doesn't start a comment. Its token
    becomes a name.
    """
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        before = kept[-1] if kept else None
        if token.text[0] == "#" and (token.gap or not before or before.text == "\t"):
            after = tokens[index + 1 : index + 1 + _LOOKAHEAD_AFTER_HASH]
            if not _hash_is_in_name(before, token.text[1:], after):
                break
            token = token.with_kind(NAME)
        kept.append(token)
    return kept


def _hash_is_in_name(before: Token | None, suffix: str, after: list[Token]) -> bool:
    """Whether a `#` is in a name or a header. `suffix` is the rest of its word, as `1` is of `#1`.

    `before` is the previous token, if any, and `after` has the next few. A line that is commented
    out must stay out, so `#99, 88` and `#AsKs` are comments.
    """
    following = after[0].text if after else ""
    if not suffix:  # The header `#,name,hand`
        has_heading = any(re.match("(?i)hand|cards|hero", token.text) for token in after)
        return has_heading and following in (",", ";", "|", "\t")
    if before and before.kind in (NAME, QUALIFIER):  # `Player #1`, or `Team #red: As Ks`
        return suffix.isdigit() or following == ":"
    # With no name before it, the word must be a player's number, of up to three digits.
    if not suffix.isdigit() or len(suffix) > 3:
        return False

    could_be_term = len(suffix) == 2 and set(suffix).isdisjoint("01")  # Two ranks, as in `#99`.
    if following == ":":  # `#22: As Ks` and `#1: 99` are players, but `#22:0.5` is a comment.
        values = values_in(after)
        return any(token.kind != NUMBER or not could_be_term for token in values)
    starts_cell = not before or before.text in ";|" or before.kind == VERSUS
    has_cards = any(token.kind == CARDS for token in after)
    return starts_cell and has_cards and not could_be_term  # `#1 As Ks`
