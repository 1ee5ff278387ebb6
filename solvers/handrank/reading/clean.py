"""Quick readers for clean text. Any other input gives nothing, and is read in full."""

import re
from contextlib import suppress
from itertools import chain, islice
from operator import itemgetter
from typing import cast

from handrank.cards.deck import Cards
from handrank.deals import UNKNOWN, Player, Range, Spot
from handrank.errors import InputError
from handrank.reading.cards import reader_of
from handrank.reading.lines.entries import MAX_BID_DIGITS, Entry, LineReader
from handrank.reading.lines.labels import is_plain_name
from handrank.reading.source import MAX_LINE_LENGTH, Line
from handrank.reading.terms.any_term import is_term, term_of
from handrank.reading.vocabulary import HAND
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game, kept_in_game

_MOST_FORMS = 1000
_LISTS, _PAIRS = (list, tuple), re.compile("..?").findall
_ARE_TERMS = re.compile(r"[0-9A-Za-z+-]++(?:,[0-9A-Za-z+-]++){0,200}+").fullmatch


def clean_hand(game: Game, hand: object, board: object) -> tuple[Cards, int] | None:
    """Reads a whole hand, or a seat with enough of its board. The number is the board's size."""
    own, shared = len(cards := _as_printed(game, hand)), 0
    if not isinstance(board, str) or board:
        cards += _as_printed(game, board)
        if not 0 < (shared := len(cards) - own) <= game.board:
            return None
    is_whole = not shared and own in game.whole_sizes
    is_legal = is_whole or (own in game.hole and can_be_judged(game, own, shared))
    is_possible = len({*cards}) == len(cards) or game.deck.endless
    return (cards, shared) if is_legal and is_possible else None


def _as_printed(game: Game, text: object) -> tuple[int, ...]:
    """Returns the cards of a list or of text, if all are known, and spelt as they are printed."""
    if isinstance(text, str):
        text = text.split(" ") if " " in text else _PAIRS(text) if game.deck.suits else [*text]
    elif not isinstance(text, _LISTS):
        return ()
    try:
        cards = itemgetter(*text)(game.deck.codes)
    except (KeyError, TypeError):
        return ()
    return cards if len(text) > 1 else (cards,)


def clean_spot(game: Game, hands: object, board: object, dead: object) -> Spot | None:
    """Reads two or more seats of one size, which may be ranges; a board; and dead cards."""
    if not (isinstance(hands, list | tuple) and isinstance(board, str) and isinstance(dead, str)):
        return None
    if len(hands) < 2 or not game.board or game.deals_up or game.deck.endless:
        return None
    plain, players = reader_of(game).plain, [_seat(game, hand) for hand in hands]
    size, *other_sizes = {len(player.cards) for player in players}
    shared, gone = plain(board), plain(dead)
    if other_sizes or size not in game.hole or (board and not shared) or (dead and not gone):
        return None
    known = [*shared, *gone, *(card for each in players if not each.range for card in each.cards)]
    to_come, spare = game.board - len(shared), len(game.deck.cards) - len(gone) - size * len(hands)
    if UNKNOWN in known or len(set(known)) < len(known) or to_come < 0 or game.board > spare:
        return None
    for player in players:
        if player.range and not any(player.range.without(game.deck, known)):
            return None
    return Spot(tuple(players), shared + (UNKNOWN,) * to_come, cast(Cards, gone))


def _seat(game: Game, text: object) -> Player:
    """If the text isn't clean, the player has no cards."""
    if not isinstance(text, str) or len(text) > MAX_LINE_LENGTH:
        return Player("", ())
    if ": " in text:
        name, _, text = text.partition(": ")
        return Player(name, reader_of(game).plain(text) if is_plain_name(game, name) else ())
    if not (cards := reader_of(game).plain(text)) and game.takes_pairs and _ARE_TERMS(text):
        words = text.split(",")
        with suppress(InputError):
            plain = [term_of(game, word, 2) for word in words if is_term(game, word)]
            if len(terms := tuple([(it.hands, 1.0) for it in plain if not it.note])) == len(words):
                return Player("", (UNKNOWN, UNKNOWN), Range(text, terms))
    return Player("", cards)


def clean_row(reader: LineReader, line: Line) -> list[Entry]:
    """Reads a bid, or whole hands with one kind of separator."""
    game, text = reader.game, line.text
    if ":" in text:
        return named_hands(reader, line, re.split("  |; | vs ", text), ": ")
    plain = reader_of(game).plain
    hand, _, amount = text.rpartition(" " if " " in text else ",")
    if amount.isdigit() and amount.isascii() and len(cards := plain(hand)) == game.size:
        if len(amount) > MAX_BID_DIGITS:
            return []
        return [reader.as_bid(line, reader.distinct(line, cards), int(amount))]
    if text[-1].isdigit() and game.deck.endless and not text.isalnum():
        return []
    hands = list(map(plain, text.split("; " if ";" in text else " vs ")))
    if len(hands[0]) == 2 * game.size and len(hands) == len(game.whole_sizes) == 1 and " " in text:
        hands = [hands[0][: game.size], hands[0][game.size :]] if not game.hole else []
    if not all(len(cards) in game.whole_sizes for cards in hands) or game.size == 1:
        return []
    return [Entry(line, HAND, "", reader.distinct(line, cards)) for cards in hands]


def named_hands(reader: LineReader, line: Line, cells: list[str], link: str) -> list[Entry]:
    """Reads cells that each have a name, the `link`, and a whole hand."""
    game, found = reader.game, []
    for cell in cells:
        name, _, text = cell.partition(link)
        cards = reader_of(game).plain(text)
        if len(cards) not in game.whole_sizes or text.isdigit() or not is_plain_name(game, name):
            return []
        found.append(Entry(line, HAND, name, cards))
    return [entry._replace(cards=reader.distinct(line, entry.cards)) for entry in found]


class AlikeLines:
    """Reads a line as an earlier one was read, if the two differ only in their cards."""

    def __init__(self, reader: LineReader) -> None:
        self._reader, self._codes = reader, reader.game.deck.codes
        self._rows: dict[tuple[str, ...], tuple[Entry, ...]] = {}

    def learn(self, line: Line, row: list[Entry]) -> list[Entry]:
        """Returns the row, which was read in full."""
        if len(self._rows) < _MOST_FORMS and self._reader.game.deck.suits:
            form, cards = self._form_and_cards(line)
            if list(chain(*(it.cards for it in row))) == cards and 1 < len(cards) == len({*cards}):
                self._rows[form] = tuple(row)
        return row

    def row(self, line: Line) -> list[Entry]:
        if not self._rows:
            return []
        form, cards = self._form_and_cards(line)
        left, distinct = iter(cards), self._reader.distinct
        return [
            Entry(line, role, label, distinct(line, tuple(islice(left, len(held)))), None, amount)
            for _, role, label, held, _, amount in self._rows.get(form, ())
        ]

    def _form_and_cards(self, line: Line) -> tuple[tuple[str, ...], list[int]]:
        pieces = _card_pattern(self._reader.game).split(line.text)
        return tuple(pieces[::2]), list(map(self._codes.__getitem__, pieces[1::2]))


@kept_in_game
def _card_pattern(game: Game) -> re.Pattern[str]:
    return re.compile(f"([{game.deck.ranks}][{game.deck.suits}])")
