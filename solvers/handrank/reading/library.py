"""Reads the arguments of the Python functions, which may be lists, sets, dicts, arrays or text.

Each argument is first written as the `Line` that a user of the command would have typed, with the
argument's name in place of a line number. It is then read as any line is, so the library and the
command accept the same text and give the same errors.

>>> line_of_argument("hand 1", ["As", "Ks"]).text
'As Ks'

Reading a line gives *entries*. Each is a hand, the board, the dead cards, a bid or some amounts, as
its `role` says. In an entry, a known card is an `int`, and an unknown one is a `str` such as `?`.
A *seat* is a player's hole cards, which play with the board. A *whole hand* takes no board.
"""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from functools import partial
from numbers import Integral, Real
from typing import Any, TypeVar, cast

from more_itertools import flatten

from handrank.cards.classes import pairs_by_class
from handrank.cards.deck import Cards
from handrank.deals import Bid, Combo, Spot, WrittenCards, all_known
from handrank.errors import InputError, Notify, counted, ignore, span
from handrank.feedback import note, option
from handrank.reading.amounts.numbers import clearly_decimal
from handrank.reading.cards import card_reader_of
from handrank.reading.clean import clean_spot
from handrank.reading.legal import legal_spot
from handrank.reading.lines.clauses import clauses_in
from handrank.reading.lines.entries import Entry, LineReader
from handrank.reading.lines.labels import Clause
from handrank.reading.lines.titles import significant_tokens
from handrank.reading.lines.tokens import Token, text_of, tokens_of
from handrank.reading.range_values import (
    Array,
    HasRange,
    is_series,
    list_as_text,
    result_as_text,
    weights_as_text,
)
from handrank.reading.source import Line, tidy
from handrank.reading.vocabulary import BID, BOARD, DEAD, HAND
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game

T = TypeVar("T")
Text = str | Sequence[str] | Set[str]
"""Cards as one string, or as a string for each card."""
RangeLike = Text | Array | Mapping[str, float] | os.PathLike[str] | HasRange
"""A player's cards or range. A range may be its text, a collection of its terms, a dict or a Series
of their weights, the path of its file, or the result of `narrow`."""
Money = float | str | Iterable[float | str] | None
"""An amount of chips or money, or several; as numbers, or as text."""

MAX_TEXT_LENGTH = 2_500_000
"""The most characters in one argument. A range from `narrow` may list most of Omaha's combos."""
_HUGE_AMOUNT = 1e99
"""A number past this is far over every limit, and may be too large to convert to a float."""
_COMMENT_SIGN = "#|//|--"
_FILE_AS_IN_A_COMMAND = r"(?:[^:]*: *)?@(?P<path>[^:\s,]+|.+\.[A-Za-z]{3,})"
"""Matches `@open.txt`, with any player's name before it. `@ann: AsKs` is a player and a hand."""
EMPTY_SEAT = "this seat is empty; expected a player's hand, a range or random"
_NO_HANDS = "there are no hands; expected at least one"
_HAS_UNKNOWN_CARDS = "it has unknown cards; expected known ones"


def read_one_spot(
    game: Game,
    hands: Iterable[RangeLike],
    board: Text = "",
    dead: Text = "",
    notify: Notify = note,
) -> Spot:
    """Reads the arguments of `equity`: each player's hand or range, a board and dead cards."""
    spot = clean_spot(game, hands, board, dead)  # This quick reader takes only the plainest text.
    if spot:
        return spot
    reader = LineReader(game)
    entries = []
    for name, hand in _named_hands(hands):
        entries += _entries_of_seat(reader, name, hand)
    _check_has_a_hand(entries)
    return legal_spot(game, entries + read_options(game, board, dead), notify)


def read_lone_range(game: Game, name: str, given: RangeLike) -> dict[Combo, float]:
    """Reads a range of two-card hands that has no board or opponent. Returns each combo's weight.

    A hand is a range too: `AsKs` has one combo, and `As ?` has every combo with that card.
    """
    entry, *more = _entries_of_seat(LineReader(game), name, given)
    if more or entry.role != HAND or len(entry.cards) != 2:
        raise entry.line.error("expected only a range, such as TT+,AK or 40%")
    spot = legal_spot(game, [entry], notify=ignore)  # This adds a random opponent.
    for text in spot.range_notes:
        note(f"{name}: {text}")
    player = spot.players[0]
    if player.range:
        return player.range.weights
    known = Counter(card for card in player.cards if isinstance(card, int))
    every_combo = flatten(pairs_by_class(game.deck).values())
    return {combo: 1.0 for combo in every_combo if known <= Counter(combo)}


def _entries_of_seat(reader: LineReader, name: str, seat: RangeLike) -> list[Entry]:
    """Reads one player's hand or range. `name` is what errors call it."""
    if isinstance(seat, os.PathLike):
        return _entries_in_file(reader, name, seat)
    return entries_of_hand(reader, line_of_seat(reader.game, name, seat))


def read_known_hand(game: Game, hand: Text, board: Text) -> tuple[Cards, int]:
    """Reads the arguments of `evaluate`: a whole hand, or a seat with some or all of its board.

    Returns the hand's cards followed by the board's, and the number of those on the board.
    """
    line = line_of_hand(game, "hand 1", hand)
    entries = entries_of_hand(LineReader(game), line, join_groups=True)
    _check_has_a_hand(entries)
    spot = legal_spot(game, entries + read_options(game, board, dead=""), notify=ignore)
    written = spot.players[0].cards
    own = [card for card in written if isinstance(card, int)]
    shared = [card for card in spot.board if isinstance(card, int)]

    lone_hand = line._replace(source="hand")
    # A seat in stud has been filled up with unknown cards, and is judged on the cards so far.
    if not (all_known(written) or game.deals_up):
        raise lone_hand.error(f"{_HAS_UNKNOWN_CARDS}, or use equity")
    if not can_be_judged(game, len(own), len(shared)):
        problem = f"{counted(len(own), 'known card')}, and {len(shared)} on the board"
        raise lone_hand.error(f"{problem}; expected enough to play {game.size}")
    return own + shared, len(shared)


def read_hands_to_encode(
    game: Game, hands: Iterable[Text], sizes: Sequence[int]
) -> list[WrittenCards]:
    """Reads the hands of `encode`. All must be known, and have the same one of these `sizes`."""
    reader = LineReader(game)
    rows: list[WrittenCards] = []
    for name, hand in _named_hands(hands):
        line = line_of_hand(game, name, hand)
        cards = _cards_on_line(reader, line)
        if not all_known(cards):
            raise line.error(_HAS_UNKNOWN_CARDS)
        if rows and len(cards) != len(rows[0]):
            raise line.error(
                f"{counted(len(cards), 'card')}; expected {len(rows[0])}, as in hand 1"
            )
        if len(cards) not in sizes:
            raise line.error(f"{counted(len(cards), 'card')}; expected {span(sizes)}")
        rows.append(cards)
    return rows


def read_dealer_cards(game: Game, text: Text, count: int, seen: Cards) -> Cards:
    """Reads the `dealer` argument of `advise`: the `count` cards that a table game's dealer shows.

    The deck must be able to deal them along with those `seen`: the player's hand and any board.
    """
    line = line_of_argument(option("dealer"), text)
    cards = _cards_on_line(LineReader(game), line)
    if len(cards) != count:
        shown = counted(count, "card") if count else "no card"
        if not cards:
            raise InputError(
                f"the dealer of {game.name} shows {shown}; expected {line.source} to say which"
            )
        raise line.error(f"the dealer of {game.name} shows {shown}; expected {count or 'none'}")
    known = [card for card in cards if isinstance(card, int)]
    if len(known) < count:
        raise line.error(_HAS_UNKNOWN_CARDS)
    if known and not game.deck.ways([*known, *seen]):  # There is no way to deal them all.
        raise line.error("the hand or the board has that card; expected each card in one place")
    return known


def read_bids(game: Game, pairs: Iterable[tuple[Text, int]]) -> list[Bid]:
    """Reads the argument of `winnings`, which has pairs such as `("Q7Q72", 140)`."""
    if not isinstance(pairs, Iterable):
        raise InputError(f"bids: expected a list of (hand, bid), not {type(pairs).__name__}")
    reader = LineReader(game)
    bids = []
    for number, pair in enumerate(map(without_arrays, pairs), 1):
        if isinstance(pair, str) or not isinstance(pair, Sequence) or len(pair) != 2:
            raise InputError(f"bid {number}: {pair!r:.80}: expected a pair, (hand, bid)")
        text, amount = pair
        line = line_of_hand(game, f"bid {number}", text)
        if not is_whole_number(amount) or amount < 0:
            raise line.error(f"{amount!r:.80} is not a bid; expected a whole number")
        hand, *others = entries_of_hand(reader, line, join_groups=True)
        if others or hand.role != HAND:
            raise line.error("expected one hand and its bid, and no other cards")
        bid = reader.bid_entry(line, hand.cards, amount)
        bids.append(Bid(cast(Cards, bid.cards), int(amount)))
    if not bids:
        raise InputError(_NO_HANDS)
    return bids


def is_whole_number(value: object) -> bool:
    """Whether a value is an integer, whether Python's or NumPy's. `True` and `False` are not."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def read_options(game: Game, board: Text, dead: Text) -> list[Entry]:
    """Returns an entry for a board, and one for dead cards, if given apart from the hands."""
    lines = {}
    for role, argument in (BOARD, board), (DEAD, dead):
        text = without_arrays(argument)
        if text != "":
            lines[role] = line_of_argument(option(role), text)
    return [
        Entry(line, role, label="", cards=_cards_on_line(LineReader(game), line))
        for role, line in lines.items()
        if line.text
    ]


def stake_options(**amounts_by_role: Money) -> list[Entry]:
    """Returns an entry for each option such as `stacks` or `pot` that isn't None.

    The entry's label is the amounts as text, which `amounts/stakes.py` goes on to read.
    """
    entries = []
    for role, amounts in amounts_by_role.items():
        if amounts is not None:
            line = line_of_argument(option(role), amounts_as_text(role, amounts))
            entries.append(Entry(line, role, label=line.text, cards=()))
    return entries


def amounts_as_text(role: str, argument: object) -> str:
    """Writes a number or a list of amounts as text: `[50, "2k"]` becomes `50.0; 2k`.

    `clearly_decimal` writes 1.125 as `1.1250`, so that its point can't be taken for thousands.
    """
    value = without_arrays(argument)
    if isinstance(value, str):
        return value
    is_list = isinstance(value, Iterable) and not isinstance(value, Set | Mapping | bytes)
    items = list(map(without_arrays, value)) if is_list else [value]
    if not all(map(_could_be_an_amount, items)):
        raise InputError(
            f"{option(role)}: {value!r:.80}: expected a number, a list of them, or text"
        )
    if any(map(_is_huge, items)):
        return "inf"  # The reader of amounts refuses this, and words the error.
    return "; ".join(
        item if isinstance(item, str) else clearly_decimal(repr(float(item))) for item in items
    )


def _could_be_an_amount(item: object) -> bool:
    return isinstance(item, str | Real | Decimal) and not isinstance(item, bool)


def _is_huge(amount: str | float) -> bool:
    """Whether an amount is a number past `_HUGE_AMOUNT`."""
    is_nan = amount != amount  # A decimal NaN would raise an error if it were compared by size.
    return not isinstance(amount, str) and not is_nan and abs(amount) > _HUGE_AMOUNT


def _entries_in_file(reader: LineReader, name: str, path: os.PathLike[str]) -> list[Entry]:
    """Reads a range's file, with errors that give its lines."""
    entries = reader.entries(tokens_at_path(reader.game, name, path))
    _check_is_one_hand(entries[0].line, entries)
    return entries


def tokens_at_path(game: Game, name: str, path: os.PathLike[str]) -> list[Token]:
    """Returns the tokens of a range's file, just as the command's `@FILE` gives them."""
    from handrank.reading.ranges.files import tokens_in_file

    if not game.takes_ranges:
        raise InputError(f"{name}: {game.name} takes no ranges; expected cards, and not a file")
    return tokens_in_file(game, os.path.expanduser(path))


def entries_of_hand(reader: LineReader, line: Line, *, join_groups: bool = False) -> list[Entry]:
    """Reads an argument that is for one hand. It may have a board too, as in `AsKs; board: 2c3c4c`.

    `AsKs QdQc 9h8h2s` is usually two seats and a board, and is refused. With `join_groups`, it is
    one hand of seven cards.
    """
    game = reader.game
    # The usual argument is plain cards, as many as a whole hand or a seat has, and needs no tokens.
    cards = card_reader_of(game).clean_cards(line.text)
    if len(cards) in game.whole_sizes or len(cards) in game.hole:
        cards = reader.without_repeats(line, cards)  # This refuses a repeated card.
        return [Entry(line, HAND, "", reader.checked_hand(line, cards))]

    if not line.text:
        raise line.error(EMPTY_SEAT)
    tokens = significant_tokens(game, line, tokens_of(game, line), in_file=False)
    if not tokens:
        raise line.error("it has no cards; expected a hand")
    if join_groups:  # This skips the step of `entries` that would cut the cards into several hands.
        entries = reader.entries_of_clauses(tokens, clauses_in(game, tokens))
    else:
        entries = reader.entries(tokens)
    _check_is_one_hand(line, entries)
    return entries


def _check_is_one_hand(line: Line, entries: list[Entry]) -> None:
    if entries[0].role == BID:
        raise line.error("this is a hand and a bid; expected only a hand")
    hand_count = sum(entry.role == HAND for entry in entries)
    if hand_count > 1:
        raise line.error(f"{hand_count} hands in a matchup; expected one alone")


def _check_has_a_hand(entries: list[Entry]) -> None:
    if not any(entry.role == HAND for entry in entries):
        raise InputError(_NO_HANDS)


def _cards_on_line(reader: LineReader, line: Line) -> WrittenCards:
    """Reads a line that has only cards, in any number. It refuses a repeated card."""
    cards = card_reader_of(reader.game).clean_cards(line.text)
    if cards:
        return reader.without_repeats(line, cards)
    tokens = tokens_of(reader.game, line, line.text)
    if not tokens:
        return ()
    # The cards are read as a board is, since a board has no label, no range and no fixed size.
    [entry] = reader.entries_of_clauses(tokens, [Clause(label=[], body=tokens, role=BOARD)])
    return entry.cards


def _named_hands(hands: Iterable[T]) -> list[tuple[str, T]]:
    """Returns each hand with what errors call it: `hand 1`, `hand 2` and so on."""
    numbered = enumerate(as_list("hands", hands, contents="hands"), 1)
    return [(f"hand {number}", hand) for number, hand in numbered]


def line_of_seat(game: Game, name: str, argument: RangeLike) -> Line:
    """Returns an argument that may be a range as a line of text. It may not be `@FILE`."""
    line = line_of_hand(game, name, argument, may_be_range=game.takes_ranges)
    if not line.text:
        raise line.error(EMPTY_SEAT)
    if game.takes_ranges and (file := re.fullmatch(_FILE_AS_IN_A_COMMAND, line.text)):
        raise line.error(
            f"only the command reads a file after @; expected a Path, as in Path({file['path']!r})"
        )
    return line


def line_of_hand(game: Game, name: str, argument: RangeLike, may_be_range: bool = False) -> Line:
    """Returns one player's cards or range as a line of text, as `line_of_argument` does.

    The argument may be the text of a range's file, or a list of its lines. Their comments are
    removed first, since once the lines were joined, a comment would hide all that came after it.
    A list is the pieces of one hand, unless it `may_be_range`.
    """
    value: Any = argument if _is_series_of_weights(argument) else without_arrays(argument)
    uncommented = partial(_without_comments, game, name)
    if isinstance(value, str):
        value = uncommented(value) if "\n" in value or "\r" in value else value
    elif isinstance(value, list | tuple):
        value = list(map(uncommented, value))
        if may_be_range and all(isinstance(item, str) for item in value):
            value = list_as_text(game, value)
    elif isinstance(value, Set):
        value = set(map(uncommented, value)) - {""}
    elif isinstance(value, Mapping) or is_series(value):
        weights = [(uncommented(terms), weight) for terms, weight in value.items()]
        value = weights_as_text(game, name, weights)
    elif isinstance(value, HasRange):
        value = result_as_text(name, value)
    return line_of_argument(name, value)


def _is_series_of_weights(value: object) -> bool:
    """Whether a value is a Series with no text among its values. Any other is just a list."""
    return is_series(value) and not any(isinstance(item, str) for _, item in value.items())


def _without_comments(game: Game, name: str, text: Any) -> Any:
    """Returns a text's lines as one, less their comments. Anything but text is left as it is."""
    if not (isinstance(text, str) and re.search(_COMMENT_SIGN, text)):
        return text
    if len(text) > MAX_TEXT_LENGTH:
        return text  # `line_of_argument` refuses it.
    lines = [Line(name, 0, tidy(line)) for line in text.splitlines()]
    return " ".join(text_of(tokens_of(game, line)) for line in lines)


def line_of_argument(name: str, argument: Text) -> Line:
    """Returns some cards or a range as a line of text. `name` is what errors call the argument."""
    text = argument if type(argument) is str else _as_text(name, without_arrays(argument))
    line = Line(name, 0, tidy(text))
    if len(text) > MAX_TEXT_LENGTH:
        raise line.error(f"it is too long; expected at most {MAX_TEXT_LENGTH:,} characters")
    return line


def _as_text(name: str, value: object) -> str:
    """Writes a list of cards or a set of terms as a user would type it."""
    if isinstance(value, str):
        return value
    if isinstance(value, Set | Sequence) and all(isinstance(item, str) for item in value):
        return ",".join(sorted(value)) if isinstance(value, Set) else " ".join(value)
    raise InputError(f"{name}: {value!r:.80}: expected cards as text, such as 'As Kd'")


def as_list(name: str, argument: Iterable[T], contents: str) -> list[T]:
    """Returns the items of an argument that should be a list of `contents`, such as "hands"."""
    items = without_arrays(argument)
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise InputError(f"{name}: expected a list of {contents}, not {type(items).__name__}")
    return list(items)


def without_arrays(value: Any) -> Any:
    """Turns a NumPy array or scalar, or a DataFrame, into Python's own lists and values."""
    return value.__array__().tolist() if hasattr(value, "__array__") else value
