"""Reads the arguments of `equity_many`: a list of spots, their boards, and their dead cards.

Reading a spot takes longer than counting its runouts, so most spots are never read one by one.
Each is written as one line, such as `9h8s2s;AsKs;QdQc`, and the lines that fit one template (see
`template.py`) are read together. They become a `RunoutGroup`, which the engine counts as a whole.

A *spot* is one situation: some hands, a board and dead cards. A *runout* is the rest of its board.
A *template* is a line with its cards cut out. A spot is *clean* if it is written in the plainest
way, so that the quick reader `clean_spot` takes it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from handrank.deals import UNKNOWN, RunoutGroup, Spot
from handrank.errors import InputError, counted
from handrank.reading.cards import card_reader_of
from handrank.reading.clean import clean_spot
from handrank.reading.library import Text, as_list, read_one_spot, without_arrays
from handrank.reading.template import LETTER_CASES, can_be_dealt, spelling_of
from handrank.rules.game import Game
from handrank.showing.records import rows_of


class _SpotArguments(NamedTuple):
    """The arguments of `equity_many`, as lists with an unchecked item for each spot."""

    hands: list[Any]
    boards: list[Any]
    dead: list[Any]

    def of_spot(self, index: int) -> tuple[Any, Any, Any]:
        """Returns one spot's hands, board and dead cards."""
        return self.hands[index], self.boards[index], self.dead[index]


def read_spots(
    game: Game,
    spots: Any,
    boards: str | Iterable[Text] | None,
    dead: Text | Iterable[Text],
) -> tuple[Sequence[Spot], list[RunoutGroup]]:
    """Returns all the spots, and the groups in which some of them can be counted together.

    Every spot is checked here, but a `Spot` for a member of a group is made only if it is wanted.
    """
    hands = as_list("spots", spots, contents="lists of hands")
    count = len(hands)
    board_list = _boards_by_spot(boards, count)
    dead_list = _dead_by_spot(game, dead, count)
    arguments = _SpotArguments(hands, board_list, dead_list)
    groups = list(_runout_groups(game, arguments))

    needs_reading = np.ones(count, bool)
    for group in groups:
        # A group's first spot is read, to check the number of hands that they all have.
        needs_reading[group.indexes[1:]] = False
    already_read = _read_one_by_one(game, arguments, np.flatnonzero(needs_reading).tolist())

    def spot_at(index: int) -> Spot:
        return already_read.get(index) or read_one_spot(game, *arguments.of_spot(index))

    all_spots = rows_of(spot_at, count)  # If there are many, each is made only when it is read.
    return all_spots, groups


def _boards_by_spot(boards: str | Iterable[Text] | None, spot_count: int) -> list[Any]:
    """Returns a board for each spot. One string, or None, is for all the spots."""
    if boards is None or isinstance(boards, str):
        return [boards or ""] * spot_count
    items = as_list("boards", boards, contents="boards")
    if len(items) != spot_count:
        problem = f"{counted(len(items), 'board')} for {counted(spot_count, 'spot')}"
        raise InputError(f"boards: {problem}; expected one for each, or '' for none")
    return [item if isinstance(item, str) else _board_in_cell(item) for item in items]


def _board_in_cell(cell: object) -> Any:
    """Returns the board in a cell of a DataFrame or an array, or "" if the cell is empty."""
    board = without_arrays(cell)
    is_nan = board != board  # A DataFrame has NaN in an empty cell.
    return "" if board is None or is_nan else board


def _dead_by_spot(game: Game, dead: Text | Iterable[Text], spot_count: int) -> list[Any]:
    """Returns the dead cards of each spot. One string, or a list of single cards, is for all."""
    if isinstance(dead, str):
        return [dead] * spot_count
    items = as_list("dead", dead, contents="cards")
    if all(_is_one_card(game, item) for item in items):
        return [" ".join(map(str, items))] * spot_count
    if len(items) != spot_count:
        problem = f"{counted(len(items), 'item')} for {counted(spot_count, 'spot')}"
        raise InputError(f"dead: {problem}; expected one for each, or one string for all")
    return items


def _is_one_card(game: Game, item: object) -> bool:
    return isinstance(item, str) and item != "" and len(card_reader_of(game).cards_of(item)) == 1


def _read_one_by_one(game: Game, arguments: _SpotArguments, indexes: list[int]) -> dict[int, Spot]:
    """Returns the spots at these indexes, by index. Each must have as many hands as spot 0.

    The first of the indexes must be 0.
    """
    spots: dict[int, Spot] = {}
    for index in indexes:
        try:
            spots[index] = read_one_spot(game, *arguments.of_spot(index))
            hand_count = len(spots[index].players)
            expected = len(spots[0].players)
            if hand_count != expected:
                raise InputError(
                    f"{counted(hand_count, 'hand')}; expected {expected}, as in spot 1"
                )
        except InputError as error:
            raise InputError(f"spot {index + 1}: {error}") from None
    return spots


def _runout_groups(game: Game, arguments: _SpotArguments) -> Iterator[RunoutGroup]:
    """Yields the groups of spots that are written alike, each modelled on its first clean spot."""
    for lines in _similar_lines(arguments):
        for index, line in lines.items():
            model = clean_spot(game, *arguments.of_spot(index))
            if model:
                group = _group_like(game, model, line, lines)
                if group:
                    yield group
                break  # Only one model is tried. Spots that don't fit it are read one by one.


def _similar_lines(arguments: _SpotArguments) -> Iterable[dict[int, str]]:
    """Writes each spot as a line, and returns the sets of lines that might share a template.

    Such lines have one length, one number of hands, and the same dead cards. Each set is a dict
    from a spot's index to its line. A spot that isn't a list of strings is left out.
    """
    similar: dict[tuple[int, int, str], dict[int, str]] = defaultdict(dict)
    for index, (hands, board, dead) in enumerate(zip(*arguments, strict=True)):
        if type(hands) not in (list, tuple) or not isinstance(dead, str):
            continue
        try:
            line = board + ";" + ";".join(hands)
        except TypeError:  # The board or a hand isn't a string.
            continue
        similar[len(line), len(hands), dead][index] = line
    return similar.values()


def _group_like(
    game: Game, model: Spot, model_line: str, lines: dict[int, str]
) -> RunoutGroup | None:
    """Returns a group of the spots whose lines differ from the model's only in their cards.

    `lines` has each spot's line, by its index. A spot that repeats a card or has a dead one is left
    out, to get its error when it is read by itself. Returns None if the group would be empty.
    """
    board = [card for card in model.board if card != UNKNOWN]
    hole_cards = [card for player in model.players for card in player.cards]
    template = spelling_of(game, *LETTER_CASES).template_of(model_line, board + hole_cards)
    if template is None:
        return None

    cards, is_member = template.read_all(list(lines.values()))
    is_member &= can_be_dealt(game.deck, cards)
    for dead_card in model.dead:
        is_member &= (cards != dead_card).all(axis=1)
    indexes = np.fromiter(lines, int)[is_member].tolist()
    if not indexes:
        return None
    return RunoutGroup(
        indexes=indexes,
        sizes=tuple(len(player.cards) for player in model.players),
        to_come=model.board.count(UNKNOWN),
        dead=model.dead,
        known=cards[is_member].tobytes(),
    )
