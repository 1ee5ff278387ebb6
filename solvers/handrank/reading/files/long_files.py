"""Reading a long file into an array, if its lines differ from the first only in cards and bids."""

import re
from collections.abc import Sequence

import numpy as np
from more_itertools import split_into

from handrank.deals import Bids, Layout, Matchups, Packed, Player, Spot
from handrank.lookup.multisets import Array, sorted_rows
from handrank.reading.lines.entries import MAX_BID_DIGITS, Entry
from handrank.reading.source import Lines
from handrank.reading.vocabulary import HAND, SEAT
from handrank.rules.game import Game

_NO_CARD = 255


def like_the_first(game: Game, row: list[Entry], first: Layout, lines: Lines) -> Layout | None:
    """`row` and `first` are what the first line gives by itself. Returns None if any differs."""
    texts, amounts = lines.texts, None
    if isinstance(first, Bids):
        start = texts[0].rstrip("0123456789")
        if not (amounts := _amounts(texts, len(start))) or amounts[0] != row[0].amount:
            return None
        texts = [text[: len(start)] for text in texts]
    if (cards := _cards_in(game, row, texts, has_bids=bool(amounts))) is None:
        return None
    if amounts:
        return (
            Bids(Packed(cards, lambda _, hand: hand), amounts) if _are_legal(game, cards) else None
        )
    if isinstance(first, Matchups):
        return _matchups(game, row, first.tables[0], cards, lines.numbers)
    if not (isinstance(first, Spot) and len(row) == 1 and first.known and _are_legal(game, cards)):
        return None
    return Spot(Packed(cards, lambda _, hand: Player(row[0].label, hand)))


def _matchups(
    game: Game, row: list[Entry], first: Spot, cards: Array, numbers: Sequence[int]
) -> Matchups | None:
    """Each row of the result has the players' cards, and then the board."""
    parts = np.hsplit(cards, np.cumsum([len(entry.cards) for entry in row[:-1]]))
    hands_first = sorted(range(len(row)), key=lambda index: row[index].role not in (HAND, SEAT))
    cards = np.hstack([parts[index] for index in hands_first])
    sizes = [len(player.cards) for player in first.players]
    dealt = [card for player in first.players for card in player.cards]
    if first.dead or cards[0].tolist() != [*dealt, *first.board]:
        return None
    # Whole hands may have cards in common, and seats may not.
    if not all(_are_legal(game, it) for it in ([cards] if sizes[0] in game.hole else parts)):
        return None

    def table(index: int, cards: tuple[int, ...]) -> Spot:
        hands = map(tuple, split_into(cards, sizes))
        players = tuple([Player(player.name, next(hands)) for player in first.players])
        return Spot(players, cards[sum(sizes) :], (), numbers[index])

    return Matchups(Packed(cards, table), numbers)


def _amounts(texts: list[str], start: int) -> list[int] | None:
    words = [text[start:] for text in texts]
    digits = "".join(words)
    is_clean = digits.isascii() and digits.isdigit() and all(words)
    return list(map(int, words)) if is_clean and max(map(len, words)) <= MAX_BID_DIGITS else None


def _cards_in(game: Game, row: list[Entry], texts: list[str], has_bids: bool) -> Array | None:
    """Returns a row of cards for each text, if all else in it is as in the first."""
    found, first = _spelling_in(game, row, texts[0]), texts[0]
    if not found or set(map(len, texts)) != {len(first)}:
        return None
    (codes, places), whole = found, "".join(texts)
    width = len(next(iter(codes)))
    others = sorted(set(range(len(first))) - {it + n for it in places for n in range(width)})
    between = "".join(first[place] for place in others)
    # Where digits could be cards or a bid, what is around them may decide which.
    if (game.deck.endless and between.strip(" \t,;")) or (has_bids and re.search(r"\d", between)):
        return None
    if any(whole[place :: len(first)].strip(first[place]) for place in others):
        return None
    letters = np.frombuffer(whole.encode("ascii", "replace"), np.uint8).reshape(len(texts), -1)
    table = np.full((128,) * width, _NO_CARD, np.uint8)
    for text, card in codes.items():
        table[tuple(text.encode())] = card
    cards = np.column_stack([table[tuple(letters[:, it : it + width].T)] for it in places])
    return None if (cards == _NO_CARD).any() else cards


def _spelling_in(
    game: Game, row: list[Entry], text: str
) -> tuple[dict[str, int], list[int]] | None:
    """Returns each card's code by its text, in the line's letter case; and the cards' places."""
    deck, cards = game.deck, [card for entry in row for card in entry.cards]
    usual = {it: card for it, card in deck.codes.items() if card != deck.joker_code}
    others = ({case(it): card for it, card in usual.items()} for case in (str.upper, str.lower))
    for codes in deck.codes if deck.suits else usual, *others:
        found = list(re.finditer("|".join(codes), text))
        if cards == [codes[it[0]] for it in found] and "".join(codes).isascii():
            return codes, [it.start() for it in found]
    return None


def _are_legal(game: Game, cards: Array) -> bool:
    """Whether no row has a card more often than the deck does."""
    if game.deck.endless:
        return True
    columns = sorted_rows(cards.T)
    copies = np.array([game.deck.copies.get(card, 0) for card in range(game.deck.card_codes)])
    return not any(
        (copies[low[low == high]] == count).any()
        for count in set(game.deck.copies.values())
        for low, high in zip(columns, columns[count:], strict=False)
    )
