"""The arguments of `equity_many`. Clean spots that are written alike are read as one array."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.deals import UNKNOWN, RunoutGroup, Spot
from handrank.errors import InputError, counted
from handrank.reading.cards import reader_of
from handrank.reading.clean import clean_spot
from handrank.reading.library import Text, listed, read_one_spot, unwrapped
from handrank.rules.game import Game, kept_in_game
from handrank.showing.records import rows

_NOT_A_CARD = 255


def read_spots(
    game: Game,
    spots: Any,
    boards: str | Iterable[Text] | None,
    dead: Text | Iterable[Text],
) -> tuple[Sequence[Spot], list[RunoutGroup]]:
    """Returns every spot's table, and groups of the clean ones. Their tables are read if wanted."""
    spots = listed("spots", spots, "lists of hands")
    if boards is None or isinstance(boards, str):
        boards = [boards or ""] * len(spots)
    if len(boards := listed("boards", boards, "boards")) != len(spots):
        found = f"{counted(len(boards), 'board')} for {counted(len(spots), 'spot')}"
        raise InputError(f"boards: {found}; expected one for each, or '' for none")
    # An empty cell of a DataFrame is None or NaN.
    boards = ["" if each is None or each != each else each for each in map(unwrapped, boards)]
    deads, tables = _dead_for_each(game, dead, len(spots)), dict[int, Spot]()
    groups = list(_groups(game, spots, boards, deads))

    def table(index: int) -> Spot:
        return tables.get(index) or read_one_spot(game, spots[index], boards[index], deads[index])

    needs_reading = np.ones(len(spots), bool)
    for group in groups:
        needs_reading[group.indexes[1:]] = False
    for index in np.flatnonzero(needs_reading).tolist():
        try:
            tables[index] = table(index)
            if (hands := len(tables[index].players)) != (seats := len(tables[0].players)):
                raise InputError(f"{counted(hands, 'hand')}; expected {seats}, as in spot 1")
        except InputError as error:
            raise InputError(f"spot {index + 1}: {error}") from None
    return rows(table, len(spots)), groups


def _dead_for_each(game: Game, dead: Text | Iterable[Text], spots: int) -> list[Any]:
    """One string, or a list of single cards, is for all the spots."""
    if isinstance(dead, str):
        return [dead] * spots
    items, cards_of = listed("dead", dead, "cards"), reader_of(game).cards_of
    if all(isinstance(it, str) and it and len(cards_of(it)) == 1 for it in items):
        return [" ".join(map(str, items))] * spots
    if len(items) != spots:
        found = f"{counted(len(items), 'item')} for {counted(spots, 'spot')}"
        raise InputError(f"dead: {found}; expected one for each, or one string for all")
    return items


def _groups(
    game: Game, spots: list[Any], boards: list[Any], deads: list[Any]
) -> Iterator[RunoutGroup]:
    by_length: dict[tuple[int, int, str], dict[int, str]] = defaultdict(dict)
    for index, hands in enumerate(spots):
        try:
            text = boards[index] + ";" + ";".join(hands) if type(hands) in (list, tuple) else ""
        except TypeError:
            continue
        if text and text.isascii() and isinstance(deads[index], str):
            by_length[len(hands), len(text), deads[index]][index] = text
    for texts in by_length.values():
        for index, text in texts.items():
            if model := clean_spot(game, spots[index], boards[index], deads[index]):
                yield from _written_as(game, model, text, texts)
                break


def _written_as(game: Game, model: Spot, text: str, texts: dict[int, str]) -> Iterator[RunoutGroup]:
    """Yields the legal spots whose text differs from the model's only in its cards, if any."""
    sizes, to_come = tuple(len(each.cards) for each in model.players), model.board.count(UNKNOWN)
    in_card = np.array(list(map(str.isalnum, text)))
    has_range = any(each.range for each in model.players)
    if has_range or in_card.sum() != 2 * (sum(sizes) + game.board - to_come):
        return
    letters = np.frombuffer("".join(texts.values()).encode(), np.uint8).reshape(len(texts), -1)
    cards = _codes(game)[np.ascontiguousarray(letters[:, in_card]).view(np.uint16)]
    is_legal = (letters == np.frombuffer(text.encode(), np.uint8))[:, ~in_card].all(axis=1)
    is_legal &= ~np.isin(cards, [_NOT_A_CARD, *model.dead]).any(axis=1)
    is_legal &= np.diff(np.sort(cards)).all(axis=1)
    if indexes := np.fromiter(texts, int)[is_legal].tolist():
        yield RunoutGroup(indexes, sizes, to_come, model.dead, cards[is_legal].tobytes())


@kept_in_game
def _codes(game: Game) -> NDArray[np.uint8]:
    """Returns the card that each two bytes spell, in either case."""
    codes, plain = np.full(1 << 16, _NOT_A_CARD, np.uint8), reader_of(game).plain
    for text in game.deck.codes:
        for each in text, text.lower(), text.upper():
            codes[np.frombuffer(each.encode(), np.uint16)] = plain(each)
    return codes
