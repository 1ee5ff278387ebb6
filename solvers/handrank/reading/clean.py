"""The quick readers for *clean* text, which is written in the plainest way: `AsKs`, `Q7Q72 140`.

The full reader (`lines/`) cuts text into tokens and weighs what each could mean, which takes ten or
twenty times as long. So these functions are tried first. Each returns what the full reader would,
or else nothing (None, or an empty list) if the text is unusual or wrong in any way. The caller then
turns to the full reader, which also words the errors.

>>> from handrank.registry import find
>>> game = find("holdem")
>>> clean_spot(game, ["AsKs", "QQ+"], "Js Ts 2c", "").written(game.deck)
'As Ks; QQ+; board: Js Ts 2c ? ?'
>>> clean_spot(game, ["Ace of Spades, King of Spades", "QQ+"], "Js Ts 2c", "") is None
True

A small job takes only microseconds, so even one more function call here would slow it measurably.

A *seat* is a player's hole cards or range, and plays with the board. A *whole hand* takes no board.
`game.hole` and `game.whole_sizes` are the sizes that each may have, and `game.size` is how many
cards are judged. An *endless* deck, as in Camel Cards, has no suits and may repeat any card. Each
of its cards is one character, so a number such as `23456` may be a hand.
"""

import re
from operator import itemgetter
from typing import cast

from handrank.cards.deck import Cards
from handrank.deals import UNKNOWN, Player, Range, Spot, WrittenCards
from handrank.errors import InputError
from handrank.reading.cards import card_reader_of
from handrank.reading.lines.entries import MAX_BID_DIGITS, Entry, LineReader
from handrank.reading.lines.labels import is_plain_name
from handrank.reading.source import MAX_LINE_LENGTH, Line
from handrank.reading.terms.any_term import is_term, term_of
from handrank.reading.vocabulary import HAND
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game

_LIST_TYPES = (list, tuple)
_TWO_CHARACTERS = re.compile("..?")
_PLAIN_TERMS = re.compile(r"[0-9A-Za-z+-]++(?:,[0-9A-Za-z+-]++){0,200}+")
"""Matches a range with no weights, spaces or brackets: `22+,A5s-A2s,KQ`."""
_BETWEEN_NAMED_HANDS = re.compile("  |; | vs ")


def clean_hand(game: Game, hand: object, board: object) -> tuple[Cards, int] | None:
    """Reads the arguments of `evaluate`: a whole hand, or a seat with enough board to be judged.

    Returns the hand's cards followed by the board's, and the number of those on the board.
    """
    cards = _printed_cards(game, hand)
    hand_size = len(cards)
    board_size = 0
    has_board = not isinstance(board, str) or board != ""
    if has_board:
        cards += _printed_cards(game, board)
        board_size = len(cards) - hand_size
        if not 0 < board_size <= game.board:
            return None
    if len({*cards}) < len(cards) and not game.deck.endless:  # A card is repeated.
        return None
    is_whole = not has_board and hand_size in game.whole_sizes
    if is_whole or (hand_size in game.hole and can_be_judged(game, hand_size, board_size)):
        return cards, board_size
    return None


def _printed_cards(game: Game, text: object) -> tuple[int, ...]:
    """Returns the cards of `AsKs`, `As Ks` or `["As", "Ks"]`, or () for any other spelling."""
    if isinstance(text, _LIST_TYPES):
        words = text
    elif not isinstance(text, str):
        return ()
    elif " " in text:
        words = text.split(" ")
    elif game.deck.suits:
        words = _TWO_CHARACTERS.findall(text)
    else:
        words = list(text)
    try:
        # This is twice as quick as a comprehension, and is a large part of `evaluate`.
        cards = itemgetter(*words)(game.deck.codes)
    except (KeyError, TypeError):
        return ()
    return cards if len(words) > 1 else (cards,)  # For one key, `itemgetter` gives no tuple.


def clean_spot(game: Game, hands: object, board: object, dead: object) -> Spot | None:
    """Reads the arguments of `equity`: two or more seats of one size, a board and dead cards.

    A lone seat is left to the full reader, which adds an opponent. So is a game that `deals_up`,
    such as stud, where a short seat must be filled up with unknown cards.
    """
    if not (isinstance(hands, _LIST_TYPES) and isinstance(board, str) and isinstance(dead, str)):
        return None
    if len(hands) < 2 or not game.board or game.deals_up or game.deck.endless:
        return None
    read_cards = card_reader_of(game).clean_cards
    board_cards = read_cards(board)
    dead_cards = read_cards(dead)
    if (board and not board_cards) or (dead and not dead_cards):
        return None
    players = []
    for hand in hands:
        player = _clean_seat(game, hand)
        if player is None:
            return None
        players.append(player)
    if not _is_legal(game, players, board_cards, dead_cards):
        return None
    whole_board = board_cards + (UNKNOWN,) * (game.board - len(board_cards))
    return Spot(tuple(players), whole_board, cast(Cards, dead_cards))


def _clean_seat(game: Game, text: object) -> Player | None:
    """Reads a seat that is written as `AsKs`, `Ann: AsKs` or `QQ+,AKs`."""
    if not isinstance(text, str) or len(text) > MAX_LINE_LENGTH:
        return None
    if ": " in text:
        name, _, text = text.partition(": ")
        cards = card_reader_of(game).clean_cards(text)
        return Player(name, cards) if cards and is_plain_name(game, name) else None
    cards = card_reader_of(game).clean_cards(text)
    if cards:
        return Player("", cards)
    combos = _clean_range(game, text)
    return Player("", (UNKNOWN, UNKNOWN), combos) if combos else None


def _clean_range(game: Game, text: str) -> Range | None:
    """Reads a range such as `22+,AKs`, in a game with two hole cards. Every weight is 1.

    A term that needs a note to the user, on how it was understood, is left to the full reader.
    """
    if not (game.takes_pairs and _PLAIN_TERMS.fullmatch(text)):
        return None
    terms = []
    for word in text.split(","):
        if not is_term(game, word):
            return None
        try:
            term = term_of(game, word, size=2)
        except InputError:
            return None
        if term.note:
            return None
        terms.append((term.hands, 1.0))
    return Range(text, tuple(terms))


def _is_legal(game: Game, players: list[Player], board: WrittenCards, dead: WrittenCards) -> bool:
    """Whether the seats have one size, and the spot can be dealt with no card used twice.

    Only the cards of a range, and those still to come on the board, may be unknown.
    """
    seat_size = len(players[0].cards)
    cards_needed = seat_size * len(players) + game.board + len(dead)
    if seat_size not in game.hole or len(board) > game.board or cards_needed > len(game.deck.cards):
        return False
    known = board + dead
    ranges = []
    for player in players:
        if len(player.cards) != seat_size:
            return False
        if player.range:
            ranges.append(player.range)
        else:
            known += player.cards
    distinct = set(known)
    if UNKNOWN in distinct or len(distinct) < len(known):
        return False
    for combos in ranges:
        has_a_combo_left = any(combos.without(game.deck, known))
        if not has_a_combo_left:
            return False
    return True


def clean_row(reader: LineReader, line: Line) -> list[Entry]:
    """Reads a line of input, and returns an entry for its bid, or for each of its whole hands.

    The forms are `Q7Q72 140`, `HAND; HAND` and `Ann: HAND; Bo: HAND`, with any number of hands.
    As in the full reader, `without_repeats` refuses a hand that has more of a card than the deck.
    """
    game = reader.game
    text = line.text
    if ":" in text:
        return clean_named_hands(reader, line, _BETWEEN_NAMED_HANDS.split(text), after_name=": ")
    hand, _, amount = text.rpartition(" " if " " in text else ",")
    if amount.isdigit() and amount.isascii():
        cards = card_reader_of(game).clean_cards(hand)
        if len(cards) == game.size:
            if len(amount) > MAX_BID_DIGITS:
                return []
            return [reader.bid_entry(line, reader.without_repeats(line, cards), int(amount))]
    # With an endless deck, the end of `AAAAA; 23456` could be a hand or a bid. A line of one word,
    # for which `isalnum` holds, can only be a hand.
    may_end_with_bid = text[-1].isdigit() and game.deck.endless and not text.isalnum()
    if may_end_with_bid:
        return []
    hands = _clean_whole_hands(game, text)
    return [Entry(line, HAND, "", reader.without_repeats(line, cards)) for cards in hands]


def _clean_whole_hands(game: Game, text: str) -> list[WrittenCards]:
    """Returns the hands of `HAND`, `HAND; HAND` or `HAND vs HAND`.

    In a game with no seats and one size of hand, a row of twice as many cards is two hands.
    """
    if game.size == 1:  # In a game of one card, a space may separate two hands.
        return []
    separator = "; " if ";" in text else " vs "
    hands = list(map(card_reader_of(game).clean_cards, text.split(separator)))
    is_double = len(hands) == 1 and len(hands[0]) == 2 * game.size and " " in text
    if is_double and len(game.whole_sizes) == 1:
        if game.hole:  # The cards could also be seats and their board.
            return []
        hands = [hands[0][: game.size], hands[0][game.size :]]
    for cards in hands:
        if len(cards) not in game.whole_sizes:
            return []
    return hands


def clean_named_hands(
    reader: LineReader, line: Line, cells: list[str], after_name: str
) -> list[Entry]:
    """Returns an entry for each of a line's `cells`, if all are like `Ann: HAND`; or else [].

    `after_name` is what separates a name from its whole hand, such as `": "` or `","`.
    """
    game = reader.game
    named_hands = []
    for cell in cells:
        name, _, text = cell.partition(after_name)
        cards = card_reader_of(game).clean_cards(text)
        # Without suits, digits alone may be an amount and not a hand, as in `Pot: 23456`.
        if len(cards) not in game.whole_sizes or text.isdigit() or not is_plain_name(game, name):
            return []
        named_hands.append((name, cards))
    return [
        Entry(line, HAND, name, reader.without_repeats(line, cards)) for name, cards in named_hands
    ]
