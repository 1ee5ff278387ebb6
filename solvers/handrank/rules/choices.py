"""The sets of a hand's cards that a rule lets play: in Omaha, two of a seat and three of a
board."""

from math import comb
from typing import NamedTuple

from handrank.rules.faults import RuleError, fault, running_plugin
from handrank.rules.game import Game, Places, cached_in_game


class Choices(NamedTuple):
    sets: list[Places]
    """Each set, as indexes into the hand's own cards followed by the board."""
    sizes: set[int]
    """How many cards a set may have."""
    own: Places
    shared: Places
    """The hand's own cards, and the board's, that are in some set."""
    from_hand: list[int]
    """How many of the hand's own cards a set may use: `[2]` in Omaha."""
    even: bool
    """Whether the cards of `own` are interchangeable, and so are those of `shared`."""
    symmetric: bool
    """Whether that holds for all the cards, so that their order makes no difference."""

    @property
    def free(self) -> bool:
        """Whether the sets are any cards of `own` and `shared`, in each of the `sizes`."""
        cards = len(self.own + self.shared)
        return len(set(map(frozenset, self.sets))) == sum(comb(cards, n) for n in self.sizes)


@cached_in_game()
def choices_in(game: Game, own: int, board: int) -> Choices:
    """Returns the choices of a hand with `own` cards and a board of `board` cards."""
    places = tuple(range(own + board))
    with running_plugin(game.ruleset._defined_at, "while choosing cards"):
        found = (
            [places] if _is_short(game, own, board) else game.choices(places[:own], places[own:])
        )
        sets = list(dict.fromkeys(map(tuple, found)))
    if not sets or not all(0 < len(s) == len(set(s) & set(places)) <= game.size for s in sets):
        raise fault(
            game.ruleset,
            f"given a hand of {own} and a board of {board}, choices gave {sets!s:.60}; expected"
            f" tuples of 1 to {game.size} of those places",
        )
    kinds = {(used := sum(place < own for place in each), len(each) - used) for each in sets}
    played = sorted(set().union(*sets))
    ours, shared = tuple(p for p in played if p < own), tuple(p for p in played if p >= own)

    def are_all_sets_of(own: int, board: int) -> bool:
        return len(set(map(frozenset, sets))) == sum(
            comb(own, a) * comb(board, b) for a, b in kinds
        )

    return Choices(
        sets,
        sizes=set(map(len, sets)),
        own=ours,
        shared=shared,
        from_hand=sorted({used for used, _ in kinds}),
        even=are_all_sets_of(len(ours), len(shared)),
        symmetric=are_all_sets_of(own, board),
    )


@cached_in_game()
def can_be_judged(game: Game, own: int, board: int) -> bool:
    """Whether a hand of `own` cards has enough, with `board` cards of the board out."""
    has_size = own + board >= game.size or _is_short(game, own, board)
    return has_size and all(_has_enough(half, own, board) for half in game.halves)


def _is_short(game: Game, own: int, board: int) -> bool:
    """Whether it is a whole hand that `fewest` allows, and so plays as it is."""
    return not board and own < game.size and own in game.whole_sizes


def _has_enough(half: Game, own: int, board: int) -> bool:
    if half.plays_any:
        return own + board >= half.size
    if board == half.board and own in (
        *half.whole_sizes,
        *half.hole[: 1 if half.deals_up else None],
    ):
        return True
    try:
        choices_in(half, own, board)
        whole = choices_in(half, own, half.board)
    except RuleError:  # A rule need not provide for a hand that lacks some cards.
        return False
    return board == half.board or (
        whole.symmetric and any(sum(p >= own for p in each) <= board for each in whole.sets)
    )


@cached_in_game()
def order_matters_in_seat(game: Game, own: int, board: int) -> bool:
    """Whether a seat's strength may depend on the order of its own cards."""
    if game.ordered or game.plays_any:
        return game.ordered
    sets = set(map(frozenset, choices_in(game, own, board).sets))
    swaps = ({place: place + 1, place + 1: place} for place in range(own - 1))
    return any({frozenset(swap.get(p, p) for p in each) for each in sets} != sets for swap in swaps)


def plays_part(game: Game) -> bool:
    """Whether a hand may play fewer than `size` cards, as in badugi."""
    return not game.plays_any and choices_in(game, game.dealt_size, game.board).sizes != {game.size}


def shared_in(game: Game, choice: Places, own: int) -> Places:
    """Returns the indexes in a choice of the board's cards, if the rule can tell them."""
    return tuple([i for i, place in enumerate(choice) if place >= own]) if game.tells_sides else ()
