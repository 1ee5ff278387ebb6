"""Quick readers for clean text. Any other input gives None, and is read in full."""

from contextlib import suppress
from typing import cast

from handrank.cards.deck import Cards
from handrank.errors import InputError
from handrank.reading.card_text import reader_of
from handrank.reading.hand_text import random_hand
from handrank.reading.ranges.range_text import read_range
from handrank.reading.ranges.words import is_clean, looks_like_range
from handrank.reading.source import MAX_LINE_LENGTH, Line
from handrank.rules.game import Game
from handrank.rules.layouts import UNKNOWN, Player, Table


def clean_table(game: Game, hands: object, board: object, dead: object) -> Table | None:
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
    return Table(tuple(players), shared + (UNKNOWN,) * to_come, cast(Cards, gone))


def _seat(game: Game, text: object) -> Player:
    """If the text isn't clean, the player has no cards."""
    if not isinstance(text, str) or len(text) > MAX_LINE_LENGTH:
        return Player("", ())
    if not (cards := reader_of(game).plain(text)) and is_clean(text):
        is_range = game.takes_ranges if "+" in text else looks_like_range(game, text)
        with suppress(InputError):
            if is_range and not (hands := read_range(game, text)).notes:
                return Player("", random_hand(game), hands)
    return Player("", cards)


def clean_hands(game: Game, lines: list[Line]) -> Table | None:
    """Reads a whole hand from each line. They are of one size, and have no names."""
    plain, players = reader_of(game).plain, []
    size = len(plain(lines[0].text))
    if size not in game.whole_sizes or size in game.hole:
        return None
    for _, _, text, segments in lines:
        if len(cards := plain(text)) != size or segments or UNKNOWN in cards:
            return None
        if not game.deck.endless and len(set(cards)) < size:
            return None
        players.append(Player("", cards))
    return Table(tuple(players))
