"""Reads a whole input, and finds its *layout*: bids, one spot, or matchups.

No option states the layout. It follows from the *rows*, which are the entries of each line:

    Q7Q72 140        a hand and a bid on each line        `Bids`
    Ann: AsKs        one hand on each line                a `Spot`
    AsKs; QdQc       several hands on each line           `Matchups`

An *entry* is a hand, the board, the dead cards, a bid or some amounts, as its `role` says. A *spot*
is one situation: its players, board, dead cards and stakes. A player has either a *seat*, which is
hole cards that play with the board, or a *whole hand*, which takes no board.

A very long file is not read row by row, if its lines differ only in their cards and bids. Its first
row is a *template* for the rest, and their cards are packed into one array. A template's *frame* is
the text around the cards. `PackedRows` makes an item from a row of that array only when it is read.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, cast

from more_itertools import split_into

from handrank.cards.deck import Cards
from handrank.deals import (
    MANY_HANDS,
    MAX_STACKS,
    Bids,
    Layout,
    Matchups,
    PackedRows,
    Player,
    Spot,
    all_known,
)
from handrank.errors import InputError, Notify, ignore
from handrank.feedback import option
from handrank.reading.amounts.stake_lines import without_stake_lines
from handrank.reading.files.rows import (
    BID_ROW,
    HAND_ROW,
    MATCHUP_ROW,
    Row,
    Tokeniser,
    kind_of_row,
    rows_in,
)
from handrank.reading.legal import MAX_SIMULATED_HANDS, legal_spot, too_many_hands_error
from handrank.reading.lines.entries import MAX_BID_DIGITS, Entry, LineReader
from handrank.reading.source import Lines, Source
from handrank.reading.template import LETTER_CASES, Template, can_be_dealt, spelling_of
from handrank.reading.vocabulary import BID, HAND, SEAT, STAKES
from handrank.rules.game import Game

if TYPE_CHECKING:
    from handrank.lookup.multisets import Array

_LINES_TO_TELL_A_HISTORY = 100
_HISTORY_PHRASES = (
    # PokerStars Hand #123
    r"(?:pokerstars|full tilt|winamax|ggpoker|poker)\b.{0,40}\b(?:hand|game) ?(?:#|id)",
    r"hand history for",
    r"(?:hole cards|dealing down cards)\W*\*",  # *** HOLE CARDS ***
    r"seat [0-9]+: .{1,60} in chips",  # Seat 1: Ann ($50 in chips)
    r"dealt to .{1,60}\[",  # Dealt to Ann [As Ks]
    r"(?:blinds_or_straddles|starting_stacks|antes)\W*+(?<=[\[ ])[0-9]",  # antes = [0, 0]
    r"(?:actions\W*+)?d d[hb] ",  # actions = ["d dh p1 AsKs"
    r"(?:ohh|spec_version)\": ",  # {"ohh": {
)
_HISTORY_LINE = rf"(?i)\W*+(?:{'|'.join(_HISTORY_PHRASES)})"
"""Matches the start of a line from a hand history, in a poker room's text or in PHH or OHH."""


def read_layout(
    game: Game,
    source: Source,
    options: list[Entry],
    notify: Notify,
    lenient: bool = False,
    tokenise: Tokeniser | None = None,
) -> Layout:
    """Reads a whole input. If that fails for a poker room's hand history, the error says so.

    `options` are the board, dead cards and stakes that were given apart from the input, as by
    `--board`. `lenient` forgives a repeated card and a line without `;`, in a test file for Duke's
    C course. `tokenise` replaces the usual tokeniser, so that an argument may name a range's file.
    """
    # The notes wait until the end, since they would only confuse if the input is a hand history.
    notes: list[str] = []
    try:
        card_lines, stakes = without_stake_lines(game, source)
        rows = rows_in(game, card_lines, notes.append, lenient, tokenise)
        return _read_rows(game, card_lines, rows, stakes + options, notes.append)
    except InputError:
        for line in source.lines[:_LINES_TO_TELL_A_HISTORY]:
            if re.match(_HISTORY_LINE, line.text):
                notes.clear()
                raise line.error(
                    "this is a hand history, which solve review reads; here, expected only the"
                    " cards, a line for each player and one for the board, as in 'Hero: As Ks'"
                ) from None
        raise
    finally:
        for note in notes:
            notify(note)


def _read_rows(
    game: Game, source: Source, unread_rows: Iterable[Row], extras: list[Entry], notify: Notify
) -> Layout:
    """Returns the layout of a source's rows, reading no more of them than it needs.

    `extras` are the entries that are in no row: the options, and lines such as `pot: 75`.
    """
    rows: list[Row] = []
    for row in unread_rows:
        is_first_row = not rows
        if is_first_row and not extras:
            packed = _read_long_file(game, source, first_row=row)
            if packed is not None:
                return packed
        rows.append(row)
        # A file of a million ranges is refused before they fill the memory.
        if len(rows) == MAX_SIMULATED_HANDS + 1 and all(map(_is_unknown_hand, rows)):
            raise too_many_hands_error(row[0])

    stakes = [entry for entry in extras if entry.role in STAKES]
    options = [entry for entry in extras if entry.role not in STAKES]
    # A file with more rows than `MAX_STACKS` has its columns of amounts ignored.
    has_stake_column = any(entry.role in STAKES for row in rows[:MAX_STACKS] for entry in row)
    if stakes or has_stake_column:
        return _spot_with_stakes(game, source, rows, options, stakes, notify)
    return layout_of(game, source, rows, options, notify)


def _is_unknown_hand(row: Row) -> bool:
    """Whether a row is one player who has a range or any unknown card."""
    return kind_of_row(row) == HAND_ROW and not all_known(row[0].cards)


def _spot_with_stakes(
    game: Game,
    source: Source,
    rows: list[Row],
    options: list[Entry],
    stakes: list[Entry],
    notify: Notify,
) -> Spot:
    """Returns the spot of an input that gives amounts, in `stakes` or in a column of its `rows`."""
    from handrank.reading.amounts.stakes import with_stakes

    card_rows = [[entry for entry in row if entry.role not in STAKES] for row in rows]
    layout = layout_of(game, source, [row for row in card_rows if row], options, notify)
    if isinstance(layout, Matchups) and len(layout.spots) == 1:
        [layout] = layout.spots
    if not isinstance(layout, Spot):
        first_amount = next(entry for entry in chain(stakes, *rows) if entry.role in STAKES)
        raise first_amount.line.error(
            "bids and matchups take no amounts; expected one table, with a player on each line"
        )
    return with_stakes(layout, stakes, rows)


def layout_of(
    game: Game, source: Source, rows: list[Row], options: list[Entry], notify: Notify
) -> Layout:
    """Returns the bids, spot or matchups that rows make. `options` are a board or dead cards."""
    kinds = list(map(kind_of_row, rows))
    if MATCHUP_ROW in kinds and BID_ROW in kinds:
        rows = _with_bids_as_matchups(game, source, rows)
        kinds = list(map(kind_of_row, rows))
    kind = _only_kind(source, rows, kinds)
    if kind == HAND_ROW:
        return legal_spot(game, [*chain.from_iterable(rows), *options], notify)

    hand_rows = []
    loose_entries = []
    for row, row_kind in zip(rows, kinds, strict=True):
        if row_kind:
            hand_rows.append(row)
        else:  # The line has no hand, only a board or dead cards.
            loose_entries += row
    if kind == BID_ROW:
        return _bids_of(hand_rows, loose_entries + options)
    return _matchups_of(game, hand_rows, loose_entries, options, notify)


def _with_bids_as_matchups(game: Game, source: Source, rows: list[Row]) -> list[Row]:
    """Rereads each bid that could be two hands, for a file that has other matchups.

    Without suits, `AAAAA 23456` could be either. By itself it is taken for a bid.
    """
    reader = LineReader(game, source.is_file)
    reread = []
    for row in rows:
        hands = reader.bid_as_hands(row[0]) if row[0].role == BID else []
        reread.append(hands or row)
    return reread


def _only_kind(source: Source, rows: list[Row], kinds: list[str | None]) -> str:
    """Returns the kind that all the rows with hands have, given the `kinds` of all the rows.

    A kind is `BID_ROW`, `HAND_ROW` or `MATCHUP_ROW`, or None for a row with no hand.
    If there are several kinds, the error blames the first row that isn't of the commonest.
    """
    counts = Counter(filter(None, kinds))
    if not counts:
        raise InputError(f"{source.name}: there are no hands; expected at least one")
    [(usual_kind, _)] = counts.most_common(1)
    if len(counts) > 1:
        usual_row = rows[kinds.index(usual_kind)]
        odd_row = next(row for row in rows if kind_of_row(row) not in (usual_kind, None))
        raise odd_row[0].line.error(
            f"mixed layouts: this is {kind_of_row(odd_row)}; expected {usual_kind}, as on line"
            f" {usual_row[0].line.number}"
        )
    return usual_kind


def _bids_of(rows: list[Row], other_entries: list[Entry]) -> Bids:
    """Returns the bids of some rows, refusing any board or dead cards that came with them."""
    if other_entries:
        raise other_entries[0].line.error("bids take no board and no dead cards; expected neither")
    hands = cast(list[Cards], [bid.cards for [bid] in rows])
    return Bids(hands, amounts=[bid.amount for [bid] in rows])


def _matchups_of(
    game: Game, rows: list[Row], loose_entries: list[Entry], options: list[Entry], notify: Notify
) -> Matchups | Spot:
    """Returns a matchup for each row. A lone matchup with cards to come is just a spot.

    `loose_entries` are a board or dead cards that are on a line of their own.
    """
    if len(rows) > 1 and any(entry.cards for entry in loose_entries):
        raise loose_entries[0].line.error(
            "it isn't clear which matchup these cards are for; expected them on its line, after a"
            f" ';', or for all matchups as {option('board')} or {option('dead')}"
        )
    shared = loose_entries + options
    spots = [legal_spot(game, row + shared, notify, line=row[0].line.number) for row in rows]
    if len(spots) == 1 and not spots[0].is_known:
        return spots[0]
    return Matchups(spots, lines=[spot.line for spot in spots])


def _read_long_file(game: Game, source: Source, first_row: Row) -> Layout | None:
    """Reads a long file into an array, if its lines differ only in their known cards and bids.

    Returns None if the file is short, or if any line is different or wrong. The file must then be
    read row by row, which also finds the error.
    """
    lines = source.lines
    # Only `Lines` keeps its texts and their numbers in two plain sequences, as are needed below.
    if len(lines) < MANY_HANDS or not isinstance(lines, Lines):
        return None
    if any(entry.role in STAKES or not all_known(entry.cards) for entry in first_row):
        return None
    try:
        # The layout of the first row by itself shows what every row must be like.
        model = layout_of(game, source, [first_row], options=[], notify=ignore)
    except InputError:
        return None
    below_titles = lines[bisect_left(lines.numbers, first_row[0].line.number) :]
    if len(below_titles) < 2:  # The first row is the only one.
        return None

    if isinstance(model, Bids):
        return _packed_bids(game, first_row[0], below_titles.texts)
    if isinstance(model, Matchups):
        return _packed_matchups(game, first_row, model.spots[0], below_titles)
    # A lone seat would have been given a random opponent, so its spot wouldn't be known.
    is_only_a_whole_hand = len(first_row) == 1 and model.is_known
    return _packed_hands(game, first_row[0], below_titles.texts) if is_only_a_whole_hand else None


def _packed_bids(game: Game, first_bid: Entry, texts: list[str]) -> Bids | None:
    """Reads lines such as `Q7Q72 140` into an array, or returns None if any is different or wrong.

    Bids vary in length, so the template ends before them.
    """
    first_hand_text = texts[0].rstrip("0123456789")
    bid_start = len(first_hand_text)
    amounts = _whole_numbers([text[bid_start:] for text in texts])
    if amounts is None or amounts[0] != first_bid.amount:
        return None
    template = _template_of_row(game, [first_bid], first_hand_text)
    # If a line has another number, as `AsKsQsJsTs,7,1` does, the last may not be the bid.
    if template is None or re.search(r"\d", "".join(template.frame)):
        return None
    cards = _cards_if_all_fit(template, [text[:bid_start] for text in texts])
    if cards is None or not can_be_dealt(game.deck, cards).all():
        return None
    return Bids(PackedRows(cards, lambda _, hand: hand), amounts)


def _whole_numbers(words: list[str]) -> list[int] | None:
    """Returns the words as numbers, or None unless each is a bid that is written in digits."""
    digits = "".join(words)
    is_clean = digits.isascii() and digits.isdigit() and all(words)
    if not is_clean or max(map(len, words)) > MAX_BID_DIGITS:
        return None
    return list(map(int, words))


def _packed_hands(game: Game, first_hand: Entry, texts: list[str]) -> Spot | None:
    """Reads lines of one whole hand into an array, or returns None if any is different or wrong."""
    template = _template_of_row(game, [first_hand], texts[0])
    cards = _cards_if_all_fit(template, texts) if template else None
    if cards is None or not can_be_dealt(game.deck, cards).all():
        return None
    return Spot(PackedRows(cards, lambda _, hand: Player(first_hand.label, hand)))


def _packed_matchups(game: Game, first_row: Row, model: Spot, lines: Lines) -> Matchups | None:
    """Reads lines of matchups into an array, or returns None if any is different or wrong.

    `model` is the spot of the first line. The array has room only for the hands and then a full
    board, so matchups with dead cards or with cards to come also give None.
    """
    template = _template_of_row(game, first_row, lines.texts[0])
    cards = _cards_if_all_fit(template, lines.texts) if template else None
    if cards is None or model.dead:
        return None
    cards = _with_hands_first(first_row, cards)
    model_hands = [player.cards for player in model.players]
    # The model's order differs if the line has its river before its flop, for example.
    if cards[0].tolist() != [*chain.from_iterable(model_hands), *model.board]:
        return None
    sizes = list(map(len, model_hands))
    if not _are_legal_matchups(game, cards, sizes):
        return None
    board_start = sum(sizes)
    line_numbers = lines.numbers

    def spot_of(index: int, row_cards: tuple[int, ...]) -> Spot:
        """Makes the spot for one row of the array, with the model's names and no dead cards."""
        hands = split_into(row_cards, sizes)
        players = [Player(player.name, tuple(next(hands))) for player in model.players]
        return Spot(tuple(players), row_cards[board_start:], (), line_numbers[index])

    return Matchups(PackedRows(cards, spot_of), line_numbers)


def _with_hands_first(row: Row, cards: "Array") -> "Array":
    """Reorders the columns of an array whose rows are like `row`, to put the board last."""
    roles = [entry.role for entry in row for _ in entry.cards]
    hand_columns = [column for column, role in enumerate(roles) if role in (HAND, SEAT)]
    board_columns = [column for column, role in enumerate(roles) if role not in (HAND, SEAT)]
    return cards.take(hand_columns + board_columns, axis=1)


def _are_legal_matchups(game: Game, cards: "Array", sizes: list[int]) -> bool:
    """Whether the deck could give each row of cards, which starts with hands of these sizes."""
    are_seats = sizes[0] in game.hole
    if are_seats:
        return bool(can_be_dealt(game.deck, cards).all())
    # Whole hands may have cards in common, so each is checked by itself.
    hands = split_into(range(cards.shape[1]), sizes)
    return all(can_be_dealt(game.deck, cards[:, columns]).all() for columns in hands)


def _template_of_row(game: Game, row: Row, text: str) -> Template | None:
    """Returns the template of a row's text, if its cards are all in one letter case."""
    cards = [card for entry in row for card in entry.cards]
    for case in LETTER_CASES:
        template = spelling_of(game, case).template_of(text, cards)
        if template:
            # Without suits, a line with a label is not used as a template, since its meaning may
            # depend on its cards: the digits of `Pot: 23456` could be an amount.
            has_only_separators = not "".join(template.frame).strip(" \t,;")
            return template if game.deck.suits or has_only_separators else None
    return None


def _cards_if_all_fit(template: Template, texts: list[str]) -> "Array | None":
    """Returns an array with a row of cards for each text, if all fit the first text's template."""
    if len(set(map(len, texts))) > 1:
        return None
    cards, fits = template.read_all(texts)
    return cards if fits.all() else None
