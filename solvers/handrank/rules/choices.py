"""The choices of a hand: the sets of its cards that a rule lets play.

A ruleset's `choices` method is given no cards, only their *places*: indexes into the hand's own
cards followed by the board. So it is called once for each size of hand. In Omaha a choice is two of
the seat's places 0 to 3, and three of the board's places 4 to 8:

>>> from handrank.registry import find
>>> choices = choices_in(find("omaha"), own=4, board=5)
>>> len(choices.sets), choices.sets[0], choices.from_hand
(60, (0, 1, 4, 5, 6), [2])
>>> choices.even, choices.free
(True, False)
"""

from math import comb
from typing import NamedTuple

from handrank.rules.faults import RuleError, fault, running_plugin
from handrank.rules.game import Game, Places, cached_in_game


class Choices(NamedTuple):
    """The choices of hands of one size, and the regularities in them that fast paths look for."""

    sets: list[Places]
    """The places of the cards of each choice."""
    sizes: set[int]
    """How many cards a choice may have."""
    own: Places
    """The places of the hand's own cards that are in some choice."""
    shared: Places
    """The places of the board's cards that are in some choice."""
    from_hand: list[int]
    """How many of the hand's own cards a choice may use, in rising order: `[2]` in Omaha."""
    even: bool
    """Whether the cards of `own` are interchangeable, and so are those of `shared`."""
    symmetric: bool
    """Whether `even` holds and every card is in some choice, so that no side's order matters."""

    @property
    def free(self) -> bool:
        """Whether any cards of `own` and `shared` may play together, in each of the `sizes`."""
        playable = len(self.own) + len(self.shared)
        return _count_distinct(self.sets) == sum(comb(playable, size) for size in self.sizes)


@cached_in_game()
def choices_in(game: Game, own: int, board: int) -> Choices:
    """Returns the choices of a hand with `own` cards and a board of `board` cards."""
    sets = _ask_for_choices(game, own, board)
    playable = sorted(set().union(*sets))
    own_places = tuple(place for place in playable if place < own)
    board_places = tuple(place for place in playable if place >= own)

    splits = set()  # How many cards a choice takes from the hand, and how many from the board.
    for choice in sets:
        from_hand = sum(place < own for place in choice)
        splits.add((from_hand, len(choice) - from_hand))

    def are_all_sets_of(own_count: int, board_count: int) -> bool:
        """Whether the choices are every way to take those splits from so many cards."""
        ways = sum(
            comb(own_count, from_hand) * comb(board_count, from_board)
            for from_hand, from_board in splits
        )
        return _count_distinct(sets) == ways

    return Choices(
        sets,
        sizes={len(choice) for choice in sets},
        own=own_places,
        shared=board_places,
        from_hand=sorted({from_hand for from_hand, _ in splits}),
        even=are_all_sets_of(len(own_places), len(board_places)),
        symmetric=are_all_sets_of(own, board),
    )


def _ask_for_choices(game: Game, own: int, board: int) -> list[Places]:
    """Calls the ruleset's `choices`, drops any repeats, and refuses an answer that is not valid."""
    places = tuple(range(own + board))
    with running_plugin(game.ruleset._defined_at, "while choosing cards"):
        if _is_short_hand(game, own, board):
            sets = [places]
        else:
            answer = game.choices(places[:own], places[own:])
            sets = list(dict.fromkeys(tuple(choice) for choice in answer))

    def is_valid(choice: Places) -> bool:
        has_distinct_places = len(set(choice).intersection(places)) == len(choice)
        return has_distinct_places and 1 <= len(choice) <= game.size

    if not sets or not all(is_valid(choice) for choice in sets):
        raise fault(
            game.ruleset,
            f"given a hand of {own} and a board of {board}, choices gave {sets!s:.60}; expected"
            f" tuples of 1 to {game.size} of those places",
        )
    return sets


def _count_distinct(sets: list[Places]) -> int:
    """Counts the choices, apart from those that only reorder another."""
    return len({frozenset(choice) for choice in sets})


def _is_short_hand(game: Game, own: int, board: int) -> bool:
    """Whether this is a whole hand of under `size` cards, which `fewest` lets play as it is."""
    return not board and own < game.size and own in game.whole_sizes


@cached_in_game()
def can_be_judged(game: Game, own: int, board: int) -> bool:
    """Whether a hand of `own` cards can be judged, with `board` cards of the board out."""
    has_size = own + board >= game.size or _is_short_hand(game, own, board)
    return has_size and all(_has_enough_cards(half, own, board) for half in game.halves)


def _has_enough_cards(half: Game, own: int, board: int) -> bool:
    """Whether the rule for one half of the pot has a choice among so many cards."""
    if half.plays_any:
        return own + board >= half.size
    full_seat_sizes = half.hole[:1] if half.deals_up else half.hole
    if board == half.board and (own in half.whole_sizes or own in full_seat_sizes):
        return True
    try:
        choices_in(half, own, board)
        on_full_board = choices_in(half, own, half.board)
    except RuleError:  # A rule need not provide for a hand that lacks some cards.
        return False
    if board == half.board:
        return True
    # An unfinished board will do if its order doesn't matter, and it has enough for some choice.
    fewest_from_board = min(sum(place >= own for place in choice) for choice in on_full_board.sets)
    return on_full_board.symmetric and fewest_from_board <= board


@cached_in_game()
def order_matters_in_seat(game: Game, own: int, board: int) -> bool:
    """Whether a seat's strength may depend on the order of its own cards."""
    if game.ordered:
        return True
    if game.plays_any:
        return False
    sets = {frozenset(choice) for choice in choices_in(game, own, board).sets}
    # Any order can be reached by swapping neighbours, so it is enough to try those swaps.
    for left in range(own - 1):
        swap = {left: left + 1, left + 1: left}
        swapped_sets = {frozenset(swap.get(place, place) for place in choice) for choice in sets}
        if swapped_sets != sets:
            return True
    return False


def may_play_fewer(game: Game) -> bool:
    """Whether a hand may play fewer than `size` cards, as in badugi."""
    return not game.plays_any and choices_in(game, game.dealt_size, game.board).sizes != {game.size}


def board_indexes_in(game: Game, choice: Places, own: int) -> Places:
    """Returns the indexes within a choice of the board's cards, for a hand with `own` of its own.

    It returns none if the rule doesn't read whose the cards are, so that more choices are alike.
    """
    if not game.tells_sides:
        return ()
    return tuple([index for index, place in enumerate(choice) if place >= own])
