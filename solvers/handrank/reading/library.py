"""The library's arguments: Python values, where the command has lines."""

from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeVar, cast

from handrank.cards.deck import Cards
from handrank.deals import Bid, Spot, Written, all_known
from handrank.errors import InputError, Notify, counted, ignore, span
from handrank.feedback import note, option
from handrank.reading.amounts.numbers import clearly_decimal
from handrank.reading.cards import reader_of
from handrank.reading.clean import clean_spot
from handrank.reading.legal import legal_spot
from handrank.reading.lines.entries import Entry, LineReader
from handrank.reading.lines.labels import Part
from handrank.reading.lines.line_parts import parts_in
from handrank.reading.lines.titles import significant
from handrank.reading.lines.tokens import tokens_of
from handrank.reading.source import Line, tidy
from handrank.reading.vocabulary import BID, BOARD, DEAD, HAND
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game

MAX_TEXT_LENGTH = 2_500_000
"""A range from `narrow` is one string, and may list most of Omaha's hands one by one."""

T = TypeVar("T")
Text = str | Sequence[str] | Set[str] | Mapping[str, float]
"""Cards as one string, or a string a card. A range may also be its terms, or their weights."""
Money = float | str | Iterable[float | str] | None
"""An amount of chips or money, or several; as numbers, or as text."""


def read_one_spot(
    game: Game,
    hands: Iterable[Text],
    board: Text = "",
    dead: Text = "",
    notify: Notify = note,
) -> Spot:
    if table := clean_spot(game, hands, board, dead):
        return table
    reader = LineReader(game)
    entries = [entry for line in _lines_of_hands(hands) for entry in one_hand(reader, line)]
    if not any(entry.role == HAND for entry in entries):
        raise InputError("there are no hands; expected at least one")
    return legal_spot(game, entries + read_options(game, board, dead), notify)


def one_hand(reader: LineReader, line: Line, in_groups: bool = False) -> list[Entry]:
    """With `in_groups`, `AsKs QdQc 9h8h2s` is one hand too."""
    game = reader.game
    if len(cards := reader_of(game).plain(line.text)) in (*game.whole_sizes, *game.hole):
        return [Entry(line, HAND, "", reader.sized(line, reader.distinct(line, cards)))]
    if not (tokens := significant(game, line, tokens_of(game, line), in_file=False)):
        raise line.error("it has no cards; expected a hand")
    row = reader.of_parts(tokens, parts_in(game, tokens)) if in_groups else reader.entries(tokens)
    if row[0].role == BID:
        raise line.error("this is a hand and a bid; expected only a hand")
    if (hands := sum(entry.role == HAND for entry in row)) > 1:
        raise line.error(f"{hands} hands in a matchup; expected one alone")
    return row


def read_options(game: Game, board: Text, dead: Text) -> list[Entry]:
    """A board and dead cards that were given apart from the hands."""
    given = {BOARD: unwrapped(board), DEAD: unwrapped(dead)}
    lines = {role: line_of(option(role), text) for role, text in given.items() if text != ""}
    return [
        Entry(line, role, "", _cards_on(game, line)) for role, line in lines.items() if line.text
    ]


def stake_options(**given: Money) -> list[Entry]:
    """Returns an entry for each of the `STAKES` that was given apart from the hands."""
    return [
        Entry(line := line_of(option(role), _as_amounts(role, it)), role, line.text, ())
        for role, it in given.items()
        if it is not None
    ]


def _as_amounts(role: str, value: object) -> str:
    if isinstance(value := unwrapped(value), str):
        return value
    is_list = isinstance(value, Iterable) and not isinstance(value, Set | Mapping | bytes)
    items = list(map(unwrapped, cast(Iterable[object], value))) if is_list else [value]
    if not all(isinstance(it, str | Real | Decimal) and not isinstance(it, bool) for it in items):
        raise InputError(
            f"{option(role)}: {value!r:.80}: expected a number, a list of them, or text"
        )
    is_huge = any(not isinstance(it, str) and it == it and abs(it) > 1e99 for it in items)
    if is_huge:
        return "inf"
    texts = (
        item if isinstance(item, str) else clearly_decimal(repr(float(item))) for item in items
    )
    return "; ".join(texts)


def read_rows(game: Game, hands: Iterable[Text], sizes: Sequence[int]) -> list[Written]:
    """Hands of known cards, which all have the same one of these sizes."""
    rows: list[Written] = []
    for line in _lines_of_hands(hands):
        if not all_known(cards := _cards_on(game, line)):
            raise line.error("it has unknown cards; expected known ones")
        if len(cards) not in sizes:
            expected = f"{len(rows[0])}, as in hand 1" if rows else span(sizes)
            raise line.error(f"{counted(len(cards), 'card')}; expected {expected}")
        rows.append(cards)
        sizes = [len(cards)]
    return rows


def read_known_hand(game: Game, hand: Text, board: Text) -> tuple[Cards, int]:
    """A whole hand, or a seat with as much of the board as there is; and how much that is."""
    entries = one_hand(LineReader(game), line_of("hand 1", hand), in_groups=True)
    if not any(entry.role == HAND for entry in entries):
        raise InputError("there are no hands; expected at least one")
    table = legal_spot(game, entries + read_options(game, board, ""), ignore)
    written = table.players[0].cards
    own, shared = (
        [card for card in cards if isinstance(card, int)] for cards in (written, table.board)
    )
    if not (all_known(written) or game.deals_up):
        raise line_of("hand", hand).error(
            "it has unknown cards; expected known ones, or use equity"
        )
    if not can_be_judged(game, len(own), len(shared)):
        found = f"{counted(len(own), 'known card')}, and {len(shared)} on the board"
        raise line_of("hand", hand).error(f"{found}; expected enough to play {game.size}")
    return own + shared, len(shared)


def read_shown(game: Game, text: Text, count: int, hand: Cards) -> Cards:
    """The `count` cards that a dealer shows, beside the player's `hand`."""
    line = line_of(option("dealer"), text)
    if len(cards := _cards_on(game, line)) != count:
        shows = counted(count, "card") if count else "no card"
        if not cards:
            raise InputError(f"the dealer of {game.name} shows {shows}; expected {line.source}")
        raise line.error(f"{game.name} shows {shows} of a dealer's; expected {count or 'none'}")
    known = [card for card in cards if isinstance(card, int)]
    if len(known) < count:
        raise line.error("it has unknown cards; expected known ones")
    if known and not game.deck.ways([*known, *hand]):
        raise line.error("the hand has that card; expected each card in one place")
    return known


def read_bids(game: Game, pairs: Iterable[tuple[Text, int]]) -> list[Bid]:
    if not isinstance(pairs, Iterable):
        raise InputError(f"bids: expected a list of (hand, bid), not {type(pairs).__name__}")
    reader = LineReader(game)
    bids = []
    for number, pair in enumerate(map(unwrapped, pairs), 1):
        if isinstance(pair, str) or not isinstance(pair, Sequence) or len(pair) != 2:
            raise InputError(f"bid {number}: {pair!r:.80}: expected a pair, (hand, bid)")
        line, amount = line_of(f"bid {number}", pair[0]), pair[1]
        if not is_whole(amount) or amount < 0:
            raise line.error(f"{amount!r:.80} is not a bid; expected a whole number")
        hand, *others = one_hand(reader, line, in_groups=True)
        if others or hand.role != HAND:
            raise line.error("expected one hand and its bid, and no other cards")
        bids.append(Bid(cast(Cards, reader.as_bid(line, hand.cards, amount).cards), int(amount)))
    if not bids:
        raise InputError("there are no hands; expected at least one")
    return bids


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _cards_on(game: Game, line: Line) -> Written:
    reader = LineReader(game)
    if cards := reader_of(game).plain(line.text):
        return reader.distinct(line, cards)
    tokens = tokens_of(game, line, line.text)
    return reader.of_parts(tokens, [Part([], tokens, BOARD)])[0].cards if tokens else ()


def _lines_of_hands(hands: Iterable[Text]) -> list[Line]:
    numbered = enumerate(listed("hands", hands, "hands"), 1)
    return [line_of(f"hand {number}", hand) for number, hand in numbered]


def listed(name: str, items: Iterable[T], expected: str) -> list[T]:
    items = unwrapped(items)
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise InputError(f"{name}: expected a list of {expected}, not {type(items).__name__}")
    return list(items)


def unwrapped(value: Any) -> Any:
    """Turns an array or a DataFrame into Python's own values."""
    return value.__array__().tolist() if hasattr(value, "__array__") else value


def line_of(place: str, text: Text) -> Line:
    if isinstance(text := unwrapped(text), Mapping):
        weights = {term: unwrapped(weight) for term, weight in text.items()}
        if not all(isinstance(k, str) and isinstance(v, int | float) for k, v in weights.items()):
            raise InputError(
                f"{place}: {text!r:.80}: expected weights, as in {{'AA': 1, 'KK': 0.5}}"
            )
        text = ",".join(f"{f'({k})' if ',' in k else k}:{float(v)}" for k, v in weights.items())
    elif isinstance(text, Set) and all(isinstance(term, str) for term in text):
        text = ",".join(sorted(text))
    elif not isinstance(text, str):
        if not isinstance(text, Sequence) or not all(isinstance(card, str) for card in text):
            raise InputError(f"{place}: {text!r:.80}: expected cards as text, such as 'As Kd'")
        text = " ".join(text)
    line = Line(place, 0, tidy(text))
    if len(text) > MAX_TEXT_LENGTH:
        raise line.error(f"it is too long; expected at most {MAX_TEXT_LENGTH:,} characters")
    return line
