"""The library's arguments: Python values, where the command has lines."""

from collections.abc import Iterable, Sequence
from functools import partial
from numbers import Integral

from handrank.errors import InputError, counted, ignore
from handrank.reading.cards import words_of
from handrank.reading.labels import HAND
from handrank.reading.layouts import read_options
from handrank.reading.lines import LineReader, read_line
from handrank.reading.source import MAX_LINE_LENGTH, Line, tidy
from handrank.reading.tables import lay_table
from handrank.rules.choices import fewest_on_board
from handrank.rules.deck import Cards
from handrank.rules.layouts import Bid, Table, all_known
from handrank.rules.ruleset import Ruleset

Text = str | Sequence[str]
"""Cards as one string, or a string a card."""


def read_table(
    ruleset: Ruleset, hands: Iterable[Text], board: Text, dead: Text, one_hand: bool = False
) -> Table:
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise InputError(f"hands: expected a list of hands, not {type(hands).__name__}")
    reader = LineReader(ruleset)
    lines = [_line(f"hand {number}", hand) for number, hand in enumerate(hands, 1)]
    row = partial(reader.table_row, one_hand=one_hand)
    entries = [entry for line in lines for entry in read_line(row, line)]
    if not any(entry.role == HAND for entry in entries):
        raise InputError("there are no hands; expected at least one")
    if board != "" or dead != "":
        entries += read_options(ruleset, [_line("board", board).text], [_line("dead", dead).text])
    return lay_table(ruleset, entries, ignore)


def read_known_hand(ruleset: Ruleset, hand: Text, board: Text) -> tuple[Cards, int]:
    """A whole hand, or a seat with as much of the board as there is; and how much that is."""
    table = read_table(ruleset, [hand], board, "", one_hand=True)
    written = table.players[0].cards
    own, shared = (
        [card for card in part if isinstance(card, int)] for part in (written, table.board)
    )
    if not (all_known(written) or ruleset.deals_up):
        raise _line("hand", hand).error("it has unknown cards; expected known ones, or use equity")
    if len(own + shared) < ruleset.size or len(shared) < fewest_on_board(ruleset, len(own)):
        found = f"{counted(len(own), 'known card')}, and {len(shared)} on the board"
        raise _line("hand", hand).error(f"{found}; expected enough to play {ruleset.size}")
    return own + shared, len(shared)


def read_bids(ruleset: Ruleset, pairs: Iterable[tuple[Text, int]]) -> list[Bid]:
    if not isinstance(pairs, Iterable):
        raise InputError(f"bids: expected a list of (hand, bid), not {type(pairs).__name__}")
    reader = LineReader(ruleset)
    bids = []
    for number, pair in enumerate(pairs, 1):
        if isinstance(pair, str) or not isinstance(pair, Sequence) or len(pair) != 2:
            raise InputError(f"bid {number}: {pair!r:.80}: expected a pair, (hand, bid)")
        line, amount = _line(f"bid {number}", pair[0]), pair[1]
        if not is_whole(amount) or amount < 0:
            raise line.error(f"{amount!r:.80} is no bid; expected a whole number")
        cards = read_line(lambda line: reader.bid_hand(words_of(line.text)), line)
        bids.append(Bid(cards, int(amount)))
    if not bids:
        raise InputError("there are no hands; expected at least one")
    return bids


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _line(place: str, text: Text) -> Line:
    if not isinstance(text, str):
        if not isinstance(text, Sequence) or not all(isinstance(card, str) for card in text):
            raise InputError(f"{place}: {text!r:.80}: expected cards as text, such as 'As Kd'")
        text = " ".join(text)
    line = Line(place, 0, tidy(text))
    if len(text) > MAX_LINE_LENGTH:
        raise line.error(f"it is too long; expected at most {MAX_LINE_LENGTH:,} characters")
    return line
