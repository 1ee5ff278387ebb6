"""What the kernels can do for a game, or for a deal. Finding out builds the lookup tables."""

from collections.abc import Sequence
from math import comb

from handrank.engine.deal_space import MOST_WAYS, DealSpace
from handrank.rules.choices import can_be_judged, choices_in
from handrank.rules.game import Game, cached_in_game, kept_in_game

TWO_CARDS = 2
MOST_SPLIT_HANDS = 100
"""The kernels count split pots in an array that grows with the cube of the hands."""
MOST_LEADS = 40
"""The kernels write an outcome's leads as one number in base 3, which must fit in 64 bits."""
MOST_UNKNOWN_IN_A_SEAT = 4
"""A count by class, or a sweep, lists every way to deal each seat, so they must be few."""


@cached_in_game()
def can_look_up(game: Game, sizes: frozenset[int], board: int) -> bool:
    """`sizes` has each hand's size, with its board."""
    from handrank.lookup.lifting import has_tables

    return has_tables(game, sizes, board)


def is_loaded(game: Game) -> bool:
    """Whether this process has the game's lookup tables already."""
    return can_look_up.__wrapped__ in game.caches  # type: ignore[attr-defined]


def without_tables(game: Game) -> str:
    """Returns the note for a rule that the kernels can't judge."""
    return (
        f"the lookup tables of {game.name} would be too large, so it runs slower, as plain Python"
    )


def kernels_can_judge(game: Game, sizes: Sequence[int], board: int) -> bool:
    if game.second_half and len(sizes) > MOST_SPLIT_HANDS:
        return False
    return can_look_up(game, frozenset(sizes), board)


def runs_compiled(space: DealSpace) -> bool:
    return kernels_can_judge(space.game, space.sizes, space.board)


def counts_by_class(game: Game, seats: Sequence[Sequence[int]]) -> bool:
    """Whether the boards for these seats can be counted by class. An unknown card is below 0."""
    unknown = max([sum([card < 0 for card in seat]) for seat in seats])
    is_listable = min(map(len, seats)) >= 2 and unknown <= MOST_UNKNOWN_IN_A_SEAT
    return is_listable and _has_board_classes(game)


def can_be_swept(space: DealSpace) -> bool:
    if len(space.hands) != 2 or not space.board or space.game.deck.endless:
        return False
    unknown = max(len(space.slots_of(seat)) for seat in (0, 1))
    to_come = space.seating.to_come if space.seating else 0
    is_listable = comb(len(space.stock), max(unknown, to_come)) <= MOST_WAYS
    takes_sets = len(space.runs) == len(space.groups) and not space.orders_ranges
    return unknown <= MOST_UNKNOWN_IN_A_SEAT and is_listable and takes_sets


def meets_a_known_hand_by_pairs(space: DealSpace) -> bool:
    """Whether one seat of a sweep is known, and the other is as good as its best two cards."""
    open_seats = [seat for seat in (0, 1) if space.slots_of(seat)]
    if len(open_seats) != 1 or space.game.deck.has_copies or space.game.ordered:
        return False
    own, board = space.sizes[open_seats[0]] - space.board, space.board
    return (
        own > TWO_CARDS
        and all(_plays_a_pair(half, own, board) for half in space.game.halves)
        and kernels_can_judge(space.game, [*space.sizes, TWO_CARDS + board], board)
    )


def _plays_a_pair(half: Game, own: int, board: int) -> bool:
    whole = choices_in(half, own, board)
    if not (
        whole.symmetric and whole.from_hand == [TWO_CARDS] and can_be_judged(half, TWO_CARDS, board)
    ):
        return False
    pair = choices_in(half, TWO_CARDS, board)
    return pair.symmetric and pair.from_hand == [TWO_CARDS] and pair.sizes == whole.sizes


@kept_in_game
def _has_board_classes(game: Game) -> bool:
    from handrank.lookup.board_tables import board_places, board_tables

    return not game.deck.has_copies and all(
        board_tables(half) and len(board_places(half)) == game.board and half.size == game.size
        for half in game.halves
    )
