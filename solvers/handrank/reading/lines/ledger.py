"""This module has the ledger, which prevents a silent misread: every token must be given a *fate*.

The reader enters a line's tokens, and then records what became of each. A token that is left with
no fate is an error. In `Bo: Qd Qc Jx`, the `Bo` is a name, and `Qd` and `Qc` are cards. Nothing
uses the `Jx`, so the line is refused, and is not read as a pair of queens.

So the rest of the reader may guess freely. It takes the tokens that it understands, and needn't
check for others. Comments and list marks never become tokens, so they are not entered.

A *term* is one word of a range, such as `QQ+`. A *near miss* is a mistyped card or term, such as
`AsKx`. A token's `near_miss_size` is how many cards it would be if it were mistyped, or else 0.
"""

from collections.abc import Iterable
from enum import Enum, auto

from handrank.errors import InputError, Notify, quoted
from handrank.feedback import option
from handrank.reading.cards import card_reader_of
from handrank.reading.lines.tokens import CLOSERS, OPENERS, QUOTES, Token
from handrank.reading.lines.words import CARDS, NEAR_MISS, NUMBER, RANDOM, SIGN, VERSUS
from handrank.reading.source import Line
from handrank.reading.terms.any_term import describe_terms, is_unwanted_range
from handrank.reading.vocabulary import BOARD, DEAD
from handrank.rules.game import Game

_PUNCTUATION = {*",;|\t\n:", *OPENERS, *CLOSERS, *QUOTES}


class Fate(Enum):
    """What became of a token. A token that is named in a note gets its fate from `Ledger.note`."""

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
    """Keeps the tokens of one input that have no fate yet. `notify` is told of each note."""

    def __init__(self, game: Game, notify: Notify) -> None:
        self._game = game
        self._notify = notify
        self._without_fate: dict[int, Token] = {}
        """The keys are the tokens' `id`, since two tokens of a line may be equal."""

    def enter(self, tokens: Iterable[Token]) -> None:
        """Adds tokens that need a fate. Punctuation and `vs` need none."""
        for token in tokens:
            if token.text not in _PUNCTUATION and token.kind != VERSUS:
                self._without_fate[id(token)] = token

    def record(self, fate: Fate, tokens: Iterable[Token]) -> None:
        """Gives the tokens a fate, except that `Fate.MARK` is never given to a card or a term."""
        for token in tokens:
            if not (fate is Fate.MARK and is_card_or_term(token)):
                self._without_fate.pop(id(token), None)

    def note(self, line: Line, text: str, tokens: Iterable[Token]) -> None:
        """Tells the user that some tokens are left out, which is then their fate.

        A card or a term has that fate only if the note's `text` really quotes it. Otherwise it is
        left without a fate, and `check` refuses it.
        """
        self._notify(f"{line.place}: {text}")
        for token in tokens:
            if token.text in text or not is_card_or_term(token):
                self._without_fate.pop(id(token), None)

    def check(self) -> None:
        """Refuses the input if a token that was entered has no fate."""
        if self._without_fate:
            culprit = min(self._without_fate.values(), key=_order_of_blame)
            raise _stray_token_error(self._game, culprit)


def is_card_or_term(token: Token) -> bool:
    """Whether the token could be played as it stands, as `Ah`, `QQ+`, `99` and `random` could."""
    return token.is_term or token.kind in (CARDS, RANDOM)


def _order_of_blame(token: Token) -> int:
    """Returns a sort key that puts first the stray token which most likely caused the others.

    A mistyped card comes first. A number or a sign comes last: in `Q7Q7Z 140`, the bid is left over
    only because the hand is wrong.
    """
    if token.kind == NEAR_MISS:
        return 0
    return 2 if token.kind in (NUMBER, SIGN) else 1


def _stray_token_error(game: Game, token: Token) -> InputError:
    """Returns the error for a token with no fate, worded for what it was probably meant to be."""
    if is_unwanted_range(game, token.text) and not _is_board_or_dead_option(token.line):
        expected = card_reader_of(game).expected_instead_of(token.text)
        return token.error(
            f"is not a card of {game.name}, which takes no ranges; expected each card as"
            f" {expected}, or ? for an unknown card"
        )
    # A game with a `numbering`, such as Three Card Poker, lets cards be written as 0 to 51.
    if token.kind == NUMBER and game.numbering and not token.cards:
        return token.error(f"is not a card; expected a number from 0 to {len(game.numbering) - 1}")
    if token.cards:  # The `SK` of `As SK`
        return token.error(
            "follows a hand, or is mixed with cards of another form; expected one form"
        )
    if token.kind == NUMBER and not token.near_miss_size:
        is_bare_rank = game.deck.suits and len(token.text) == 1
        expected = "only cards, each with its suit" if is_bare_rank else "only cards"
        if game.whole_sizes:  # The game has hands that need no board, so this may be a bid.
            expected += ", or a complete hand with no name, and its bid with no thousands separator"
        return token.error(f"is a number; expected {expected}")
    if token.text[0] == "@" and len(token.text) > 1:
        return token.error(
            "names a file, as only the command's own arguments may; expected a hand, or the text of"
            " that file"
        )
    if token.kind in (SIGN, RANDOM):
        return token.error("has no meaning here; expected only cards, and ';' between hands")
    return _not_a_card_error(game, token)


def _not_a_card_error(game: Game, token: Token) -> InputError:
    """Returns the error for a stray word. For a near miss it names the slip: `Kx` in `AsKx`."""
    reader = card_reader_of(game)
    culprit = quoted(token.text)
    expected = reader.expected_instead_of(token.text)
    if token.kind == NEAR_MISS or token.near_miss_size:
        piece = reader.mistyped_piece(token.text)
        if piece != token.text:
            culprit = f"{quoted(piece)} in {culprit}"
        is_longer_than_a_card = len(token.text) > 2
        may_be_a_range = game.takes_ranges and not _is_board_or_dead_option(token.line)
        if may_be_a_range and is_longer_than_a_card:
            expected += f"; or a term of a range, which is {describe_terms(game)}"
    else:
        expected += ", and a colon after a name"
    return token.line.error(f"{culprit} is not a card of {game.name}; expected {expected}")


def _is_board_or_dead_option(line: Line) -> bool:
    """Whether a line is the value of `--board` or `--dead`, where no game takes a range."""
    return not line.number and line.source in (option(BOARD), option(DEAD))
