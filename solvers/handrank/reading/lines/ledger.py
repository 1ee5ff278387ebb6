"""The ledger, which prevents a silent misread: every token must be given a fate.

The reader enters a line's tokens, and then records what became of each. A token that is left with
no fate is an error. In `Ah dead: 9c`, the `9c` is a card and `dead` is a mark. The `Ah` is in the
label too, but a card can't be a mere mark, so it is left over and the line is refused.

Comments and list marks never become tokens, so they are not entered.
"""

from collections.abc import Iterable
from enum import Enum, auto

from handrank.errors import InputError, Notify, quoted
from handrank.reading.cards import reader_of
from handrank.reading.lines.tokens import CLOSERS, OPENERS, QUOTES, Token
from handrank.reading.lines.words import CARDS, NEAR, NUMBER, RANDOM, SIGN, VERSUS
from handrank.reading.source import Line
from handrank.reading.terms.any_term import examples
from handrank.rules.game import Game

_PUNCTUATION = {*",;|\t\n:", *OPENERS, *CLOSERS, *QUOTES}


class Fate(Enum):
    """What became of a token. One that is named in a note gets its fate from `Ledger.note`."""

    CARD = auto()
    """The token is a card of a hand, the board or the dead cards."""
    TERM = auto()
    """The token is in a range, whose grammar uses every token that it is given, or refuses it."""
    AMOUNT = auto()
    """The token is a number that its line or its heading shows to be no range."""
    NAME = auto()
    """The token is in a player's name, which the result prints."""
    MARK = auto()
    """The token only says what others are, as `board` and `=` do. No card or term can be a mark."""


class Ledger:
    """Keeps the tokens of one input that have no fate yet."""

    def __init__(self, game: Game, notify: Notify) -> None:
        self._game = game
        self._notify = notify
        self._open: dict[int, Token] = {}

    def enter(self, tokens: Iterable[Token]) -> None:
        """Adds tokens that need a fate. Punctuation needs none."""
        for token in tokens:
            if token.text not in _PUNCTUATION and token.kind != VERSUS:
                self._open[id(token)] = token

    def record(self, fate: Fate, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if not (fate is Fate.MARK and is_card_or_term(token)):
                self._open.pop(id(token), None)

    def note(self, line: Line, text: str, tokens: Iterable[Token]) -> None:
        """Tells the user of tokens that are left out. Those that `text` names have their fate."""
        self._notify(f"{line.place}: {text}")
        for token in tokens:
            if token.text in text or not is_card_or_term(token):
                self._open.pop(id(token), None)

    def check(self) -> None:
        """Refuses the input if a token that was entered has no fate."""
        if self._open:
            raise _stray(self._game, min(self._open.values(), key=_blame))


def is_card_or_term(token: Token) -> bool:
    """Whether the token could be played as it stands, as `Ah`, `QQ+`, `99` and `random` could."""
    return token.is_term or token.kind in (CARDS, RANDOM)


def _blame(token: Token) -> int:
    """The lowest is blamed. A mistyped card or a stray word is the likelier cause of the others."""
    return 0 if token.kind == NEAR else 2 if token.kind in (NUMBER, SIGN) else 1


def _stray(game: Game, token: Token) -> InputError:
    if token.kind == NUMBER and game.numbering and not token.cards:
        return token.error(f"is not a card; expected a number from 0 to {len(game.numbering) - 1}")
    if token.cards:
        return token.error(
            "follows a hand, or is mixed with cards of another form; expected one form"
        )
    if token.kind == NUMBER and not token.nearly:
        bid = ", or a whole hand with no name, and its bid with no thousands separator"
        return token.error(f"is a number; expected only cards{bid if game.whole_sizes else ''}")
    if token.text[0] == "@" and token.text[1:]:
        return token.error("names a file, as only the command's own arguments may; expected a hand")
    if token.kind in (SIGN, RANDOM):
        return token.error("has no meaning here; expected only cards, and ';' between hands")
    piece, expected = reader_of(game).why_not(token.text)
    if token.kind != NEAR and not token.nearly:
        piece, expected = token.text, f"{expected}, and a colon after a name"
    elif game.takes_ranges and len(token.text) > 2:
        expected += f"; or a term of a range, which is {examples(game)}"
    place = "" if piece == token.text else f" in {quoted(token.text)}"
    return token.line.error(
        f"{quoted(piece)}{place} is not a card of {game.name}; expected {expected}"
    )
