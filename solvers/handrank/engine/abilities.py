"""Says which jobs the compiled methods can do, so that the planner can choose among them.

The *kernels* are compiled loops, which judge hands by a game's lookup tables. Asking about a game
builds those tables.

A `DealSpace` is all the ways to deal one situation. Its unknown cards are *slots*, and the cards
left to fill them are the *stock*. A *seat* is a player's hole cards. A game's `halves` are the game
itself and, if it splits the pot, its `second_half`, such as the low.
"""

from collections.abc import Sequence
from math import comb

from handrank.engine.deal_space import MOST_WAYS, DealSpace
from handrank.rules.choices import Choices, can_be_judged, choices_in
from handrank.rules.game import Game, kept_in_game

TWO_CARDS = 2
MOST_SPLIT_HANDS = 100
"""The most hands in a split pot. The kernels' counts grow with the cube of the hands."""
MOST_LEADS = 40
"""The most *leads* that a deal may record for side pots. A lead says whether a hand is behind, even
or ahead, and the kernels write a deal's leads as one number in base 3, within 64 bits."""
MOST_UNKNOWN_IN_A_SEAT = 4
"""The most unknown cards in a seat, for the methods that list every way to deal each seat."""


def can_look_up(game: Game, hand_sizes: frozenset[int], board_size: int) -> bool:
    """Whether lookup tables can judge hands of these sizes, which include the board."""
    answers = game.caches.setdefault(can_look_up, {})
    if (hand_sizes, board_size) not in answers:
        from handrank.lookup.lifting import has_lookup_tables

        answers[hand_sizes, board_size] = has_lookup_tables(game, hand_sizes, board_size)
    return bool(answers[hand_sizes, board_size])


def has_loaded_tables(game: Game) -> bool:
    """Whether this process has already paid for loading NumPy and the game's lookup tables."""
    # `can_look_up` loads them, and leaves its answers under this key.
    return can_look_up in game.caches


def note_on_plain_python(game: Game) -> str:
    """Returns the note that tells a user that the kernels can't judge their rule."""
    return (
        f"the lookup tables of {game.name} would be too large, so it runs slower, as plain Python"
    )


def kernels_can_judge(game: Game, hand_sizes: Sequence[int], board_size: int) -> bool:
    """Whether the kernels can find the winners among hands of these sizes, with the board."""
    if game.second_half and len(hand_sizes) > MOST_SPLIT_HANDS:
        return False
    return can_look_up(game, frozenset(hand_sizes), board_size)


def runs_compiled(space: DealSpace) -> bool:
    """Whether the kernels can judge the deals of this space."""
    return kernels_can_judge(space.game, space.hand_sizes, space.board_size)


def counts_by_class(game: Game, seats: Sequence[Sequence[int]]) -> bool:
    """Whether `methods/by_class`, which counts boards in classes, takes these seats.

    It scores a seat by its pairs of cards. In `seats`, an unknown card is a number below 0.
    """
    if min(map(len, seats)) < TWO_CARDS:
        return False
    most_unknown = max(sum(card < 0 for card in seat) for seat in seats)
    return most_unknown <= MOST_UNKNOWN_IN_A_SEAT and _has_board_tables(game)


@kept_in_game
def _has_board_tables(game: Game) -> bool:
    """Whether each half of the game has lookup tables by two hole cards and the whole board."""
    from handrank.lookup.board_tables import board_places, board_tables

    if game.deck.has_copies:
        return False
    # `board_places` are the board's cards that a half plays, and `size` is how many make a hand.
    return all(
        board_tables(half) and len(board_places(half)) == game.board and half.size == game.size
        for half in game.halves
    )


def can_be_swept(space: DealSpace) -> bool:
    """Whether `methods/sweep` can count the deals.

    A *sweep* lists every way to deal each of two seats, and sorts them by strength on each board.
    Those lists, and the list of boards, must fit in memory.
    """
    if len(space.hands) != 2 or not space.board_size or space.game.deck.endless:
        return False
    most_unknown = max(len(space.slots_of(0)), len(space.slots_of(1)))
    if most_unknown > MOST_UNKNOWN_IN_A_SEAT:
        return False
    to_come = space.seating.to_come if space.seating else 0
    if comb(len(space.stock), max(most_unknown, to_come)) > MOST_WAYS:
        return False
    # A sweep lists sets of cards, so their order must not matter. Where it does, a group of slots
    # is dealt in several steps (`draws`), and not as one set.
    deals_sets = len(space.draws) == len(space.slot_groups)
    return deals_sets and not space.deals_combos_in_order


def meets_a_known_hand_by_pairs(space: DealSpace) -> bool:
    """Whether one of two seats is known, and the other is as good as its best two cards.

    Omaha is the usual case. The method "known sweep" then scores only pairs of cards, and not every
    set of four.
    """
    game = space.game
    unknown_seats = [seat for seat in (0, 1) if space.slots_of(seat)]
    if len(unknown_seats) != 1 or game.deck.has_copies or game.ordered:
        return False
    board_size = space.board_size
    seat_size = space.hand_sizes[unknown_seats[0]] - board_size
    if seat_size <= TWO_CARDS:  # The seat is no larger than a pair, so nothing would be saved.
        return False
    if not all(_is_as_good_as_best_pair(half, seat_size, board_size) for half in game.halves):
        return False
    return kernels_can_judge(game, [*space.hand_sizes, TWO_CARDS + board_size], board_size)


def _is_as_good_as_best_pair(half: Game, seat_size: int, board_size: int) -> bool:
    """Whether a seat plays any two of its cards, in the same ways that a seat of two would."""
    of_whole_seat = choices_in(half, seat_size, board_size)
    if not (_plays_any_two(of_whole_seat) and can_be_judged(half, TWO_CARDS, board_size)):
        return False
    of_pair = choices_in(half, TWO_CARDS, board_size)
    return _plays_any_two(of_pair) and of_pair.sizes == of_whole_seat.sizes


def _plays_any_two(choices: Choices) -> bool:
    """Whether every set of cards that may play has exactly two of the seat's, and any two do."""
    return choices.symmetric and choices.from_hand == [TWO_CARDS]
