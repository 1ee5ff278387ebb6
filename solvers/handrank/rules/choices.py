"""The choices of a hand: the sets of its cards that a rule lets play.

A ruleset's `choices` method is given no cards, only their *places*: indexes into the hand's own
cards followed by the board. So it is called once for each size of hand. In Omaha a choice is two of
the seat's places 0 to 3, and three of the board's places 4 to 8:

>>> from handrank.registry import find
>>> choices = choices_in(find("omaha"), own=4, board=5)
>>> len(choices.sets), choices.sets[0], choices.from_hand
(60, (0, 1, 4, 5, 6), [2])
>>> choices.interchangeable, choices.free
(True, False)

Throughout, `own` counts a player's own cards (a *seat*) and `board` the board's, which are the two
*sides*. `game.size` cards play, and `game.plays_any` says that they may be any of the hand's. A
*whole hand* is given with no separate board. A split pot has a game for each *half*, high and low.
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
    interchangeable: bool
    """Whether swapping any two places of `own`, or any two of `shared`, leaves the same choices."""
    symmetric: bool
    """Whether `interchangeable` holds and every card is in some choice.

    Then neither the order of the seat's cards nor that of the board's affects the choices.
    """

    @property
    def free(self) -> bool:
        """Whether any cards of `own` and `shared` may play together, in each of the `sizes`.

        That is so in hold'em, but not in Omaha. One lookup may then judge all the cards at once.
        """
        playable = len(self.own) + len(self.shared)
        return _count_distinct(self.sets) == sum(comb(playable, size) for size in self.sizes)


@cached_in_game()
def choices_in(game: Game, own: int, board: int) -> Choices:
    """Returns the choices of a hand of `own` cards and `board` more, with their regularities."""
    sets = _ask_for_choices(game, own, board)
    playable = sorted(set().union(*sets))
    own_places = tuple(place for place in playable if place < own)
    board_places = tuple(place for place in playable if place >= own)

    splits = set()  # How many cards a choice takes from the hand, and how many from the board.
    for choice in sets:
        from_hand = sum(place < own for place in choice)
        splits.add((from_hand, len(choice) - from_hand))

    def are_all_sets_of(own_count: int, board_count: int) -> bool:
        """Whether the choices are all the ways to take each of `splits` from this many cards."""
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
        interchangeable=are_all_sets_of(len(own_places), len(board_places)),
        symmetric=are_all_sets_of(own, board),
    )


def _ask_for_choices(game: Game, own: int, board: int) -> list[Places]:
    """Calls the ruleset's `choices`, drops any repeats, and refuses an answer that is not valid."""
    places = tuple(range(own + board))
    with running_plugin(game.ruleset._defined_at, "while choosing cards"):
        if _is_short_hand(game, own, board):
            sets = [places]  # All its cards play, so the rule isn't asked.
        else:
            answer = game.choices(places[:own], places[own:])
            sets = list(dict.fromkeys(tuple(choice) for choice in answer))

    def is_valid(choice: Places) -> bool:
        # The count falls short if a place is repeated, or is not one of the hand's.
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
    """Whether this is a whole hand of under `size` cards, which a ruleset's `fewest` may allow."""
    return not board and own < game.size and own in game.whole_sizes


@cached_in_game()
def can_be_judged(game: Game, own: int, board: int) -> bool:
    """Whether a hand of `own` cards can be judged, with `board` cards of the board out.

    A hold'em seat can be judged on the flop, for example, but not before it.
    """
    has_size = own + board >= game.size or _is_short_hand(game, own, board)
    return has_size and all(_has_enough_cards(half, own, board) for half in game.halves)


def _has_enough_cards(half: Game, own: int, board: int) -> bool:
    """Whether the rule for one half of the pot has a choice among this many cards."""
    if half.plays_any:
        return own + board >= half.size
    # `hole` lists a seat's sizes. With `deals_up`, as in stud, only the first is a complete seat.
    full_seat_sizes = half.hole[:1] if half.deals_up else half.hole
    if board == half.board and (own in half.whole_sizes or own in full_seat_sizes):
        return True  # Every rule must provide for a complete hand.
    try:
        choices_in(half, own, board)  # This is called only to see whether it fails.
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
    """Whether a seat's strength may depend on the order of its own cards.

    If so, each combo of a range has to be dealt in every order.
    """
    if game.ordered:  # The rule itself reads the order dealt.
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
    """Returns the indexes, within a choice, of its cards that are the board's.

    The Omaha choice (0, 1, 4, 5, 6) has them at (2, 3, 4). But the result is empty unless the rule
    reads which side a card is on (`tells_sides`), so that more choices can share a cached answer.
    """
    if not game.tells_sides:
        return ()
    return tuple([index for index, place in enumerate(choice) if place >= own])
