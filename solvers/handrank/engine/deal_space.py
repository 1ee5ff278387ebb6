"""A table as the simulators see it: hands with numbered unknown cards, and the cards left."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import accumulate, chain, combinations, product
from math import comb, factorial, frexp, ldexp, prod
from typing import TYPE_CHECKING, NamedTuple

from handrank.deals import FLOP_SIZE, UNKNOWN, Combination, Range, Spot, count_among
from handrank.errors import InputError, quoted
from handrank.rules.choices import Choices, choices_in, order_matters_in_seat
from handrank.rules.game import Game

if TYPE_CHECKING:
    from handrank.engine.ranges.drawing import RangeDeals
    from handrank.lookup.symmetry import Symmetry

MOST_WAYS = 5_000_000
"""The most ways to deal one range, or one set of cards, that are listed in memory."""


class Seating(NamedTuple):
    board: list[int]
    seats: list[list[int]]
    to_come: int
    """How many of the board's cards are unknown."""

    @classmethod
    def of(cls, board: list[int], seats: list[list[int]]) -> "Seating":
        return cls(board, seats, sum([card < 0 for card in board]))


class DealSpace:
    """Hands in which each distinct unknown card is a numbered *slot*, to be filled from `stock`.

    In `hands`, slot `s` is written `~s`, which is below zero. The first `ranged` slots are the
    ranges' cards. The other slots are in `groups`: each is a number of consecutive
    slots, with the hands that hold them. A board is one group, held by every hand.
    """

    def __init__(self, game: Game, table: Spot) -> None:
        self.game, self.board = game, len(table.board)
        board = [_identity(card, "board", i) for i, card in enumerate(table.board)]
        hands = [
            [_identity(card, seat, i) for i, card in enumerate(player.cards)] + board
            for seat, player in enumerate(table.players)
        ]
        ranges = {seat: each.range for seat, each in enumerate(table.players) if each.range}
        in_ranges = [card for seat, each in ranges.items() for card in hands[seat][: each.width]]
        holders: dict[int | str, set[int]] = defaultdict(set)
        for seat, hand in enumerate(hands):
            for card in hand:
                if isinstance(card, str) and card not in in_ranges:
                    holders[card].add(seat)
        sharing: dict[tuple[tuple[int, ...], bool], list[int | str]] = defaultdict(list)
        for unknown, seats in holders.items():
            sharing[tuple(sorted(seats)), unknown in board].append(unknown)
        slot_of = {unknown: i for i, unknown in enumerate(chain(in_ranges, *sharing.values()))}

        self.slots, self.ranged = len(slot_of), len(in_ranges)
        self.groups = [(len(unknowns), seats) for (seats, _), unknowns in sharing.items()]
        self.hands = [
            tuple(card if isinstance(card, int) else ~slot_of[card] for card in hand)
            for hand in hands
        ]
        self.sizes = list(map(len, hands))
        self.stock = game.deck.without(
            chain(table.dead, table.board, *(p.cards for p in table.players))
        )
        self.live = {
            seat: _scaled(each.among(game.deck, self.stock)) for seat, each in ranges.items()
        }
        """By seat, what its range has left."""
        self._orders = {seat: self._orders_of(seat, ranges[seat].width) for seat in ranges}
        for seat, each in ranges.items():
            self._check_size(seat, each)

    def _orders_of(self, seat: int, width: int) -> int:
        """Returns in how many orders each hand of a seat's range is dealt."""
        own = self.sizes[seat] - self.board
        matters = any(order_matters_in_seat(half, own, self.board) for half in self.game.halves)
        return factorial(width) if matters else 1

    def _check_size(self, seat: int, hands: Range) -> None:
        deck, live = self.game.deck, self.live[seat]
        most_copies = max(deck.decks, deck.jokers)
        if len(live) * most_copies**hands.width * self._orders[seat] > MOST_WAYS:
            ways = count_among(self.stock, live) * self._orders[seat]
            if ways > MOST_WAYS:
                raise InputError(
                    f"the range {quoted(hands.text)} can be dealt in {ways:,} ways here; expected"
                    f" at most {MOST_WAYS:,}. Name more of its cards, or write cards and ?"
                )

    @property
    def orders_ranges(self) -> bool:
        """Whether each hand of some range is dealt in every order, since that matters."""
        return any(orders > 1 for orders in self._orders.values())

    @cached_property
    def ranges(self) -> "RangeDeals | None":
        if not self.live:
            return None
        from handrank.engine.ranges.drawing import RangeDeals
        from handrank.engine.ranges.seat_deals import SeatDeals

        seats = [SeatDeals.in_stock(weights, self.stock) for weights in self.live.values()]
        pairs = zip(seats, self._orders.values(), strict=True)
        return RangeDeals(
            len(self.stock), [it.in_every_order() if n > 1 else it for it, n in pairs]
        )

    @cached_property
    def runs(self) -> list[tuple[int, int]]:
        """The sets of cards that an exact count chooses in turn, as (size, cards left to choose
        from).

        A group is one set. If the order of its cards matters, or cards can repeat, each is a set.
        """
        sizes = [size for size, _ in self.groups]
        if self.game.deck.endless:
            return [(1, len(self.stock))] * self.slots
        if len(sizes) < sum(sizes) and self._order_matters():
            sizes = [1] * sum(sizes)
        gone = accumulate(sizes, initial=self.ranged)
        return [(size, len(self.stock) - dealt) for size, dealt in zip(sizes, gone, strict=False)]

    def _order_matters(self) -> bool:
        return any(
            half.ordered or not (half.plays_any or all(c.symmetric for c in self._choices(half)))
            for half in self.game.halves
        )

    def _choices(self, half: Game) -> list[Choices]:
        return [choices_in(half, size - self.board, self.board) for size in set(self.sizes)]

    @cached_property
    def effort_a_hand(self) -> int:
        """Roughly how many times as long a hand takes to judge as in hold'em."""
        return sum(
            1
            if half.plays_any and not (half.deck.wild and half.deck.suits)
            else 1 + max(len(each.sets) for each in self._choices(half)) // 2
            for half in self.game.halves
        )

    @cached_property
    def fillings(self) -> int:
        """How many deals there are once the ranges are dealt, all equally likely."""
        return prod(comb(left, size) for size, left in self.runs)

    @cached_property
    def count(self) -> int:
        """How many deals there are; an estimate, if wide ranges overlap."""
        widths = [len(next(iter(each))) for each in self.live.values()]
        if (len(widths) > 1 and widths != [2, 2]) or self.game.deck.has_copies:
            return self.fillings * (self.ranges.count if self.ranges else 1)
        return self.fillings * _deals_of(*self.live.values()) * prod(self._orders.values())

    @property
    def is_any_hand(self) -> bool:
        """Whether it is one hand of unknown cards, from the whole deck."""
        return self.sizes == [self.slots] and len(self.stock) == len(self.game.deck.cards)

    @property
    def least_weight(self) -> float:
        return min((min(weights.values()) for weights in self.live.values()), default=1)

    def slots_of(self, seat: int) -> list[int]:
        """Returns the slots of a seat's own unknown cards."""
        return [~card for card in self.hands[seat][: self.sizes[seat] - self.board] if card < 0]

    @cached_property
    def next_slots(self) -> list[int]:
        """The slots that could be the board's next card: all of them, unless its order matters.

        There are none before the flop, whose cards come together.
        """
        slots = self._board_slots()
        if self.board - len(slots) < min(FLOP_SIZE, self.board - 2):
            return []
        return slots[:1] if self._order_matters() else slots

    def flop_slots(self, is_sample: bool) -> list[tuple[int, ...]]:
        """Returns the sets of slots that could be the flop. A count deals a board as one set."""
        slots = self._board_slots()[: FLOP_SIZE if is_sample or self._order_matters() else None]
        return list(combinations(slots, FLOP_SIZE))

    def _board_slots(self) -> list[int]:
        return [~card for card in self.hands[0][self.sizes[0] - self.board :] if card < 0]

    @cached_property
    def symmetry(self) -> "Symmetry":
        """The suits that neither the rule, a known card nor a range tells apart."""
        from handrank.lookup.symmetry import symmetry_of

        deck, own = self.game.deck, self.sizes[0] - self.board
        places = [self.hands[0][own:], *(hand[: len(hand) - self.board] for hand in self.hands)]
        known = [[card for card in each if card >= 0] for each in places]
        # If the order of the cards matters, each must stay in its place.
        known = [[card] for card in chain(*known)] if self._order_matters() else known

        def changes(new_suit: dict[int, int]) -> bool:
            table = bytes(deck.with_suits(range(deck.card_codes), new_suit)).ljust(256)

            def renamed(cards: Sequence[int]) -> Combination:
                return tuple(sorted(bytes(cards).translate(table), reverse=True))

            weights = (it for each in self.live.values() for it in product([each], each.items()))
            return any(
                renamed(it)[::-1] != tuple(sorted(it)) for it in (*known, self.stock)
            ) or any(live.get(renamed(hand)) != weight for live, (hand, weight) in weights)

        return symmetry_of(self.game, changes)

    def holdings(self, seat: int) -> dict[tuple[int, ...], float]:
        """Returns the weight of each hand that a seat may have. Its cards are highest first."""
        assert self.seating
        if seat in self.live:
            return self.live[seat]
        cards = self.seating.seats[seat]
        known = [card for card in cards if card >= 0]
        if not known:
            return dict.fromkeys(combinations(self.stock[::-1], len(cards)), 1)
        rests = combinations(self.stock, len(cards) - len(known))
        return {tuple(sorted((*known, *rest), reverse=True)): 1 for rest in rests}

    @cached_property
    def seating(self) -> Seating | None:
        """The deal as seats and a board, if it has that form, however it was written."""
        if self.board:
            own = [list(hand[: -self.board]) for hand in self.hands]
            return Seating.of(list(self.hands[0][-self.board :]), own)
        if len(self.hands) == 1 or self.game.deck.has_copies:
            return None
        board = [card for card in self.hands[0] if all(card in hand for hand in self.hands)]
        seats = [[card for card in hand if card not in board] for hand in self.hands]
        held = list(chain(*seats))
        fits = all(len(seat) in self.game.hole for seat in seats) and len(set(held)) == len(held)
        return Seating.of(board, seats) if fits and 0 < len(board) == self.game.board else None


def _scaled(weights: dict[Combination, float]) -> dict[Combination, float]:
    """Doubles all the weights until the largest is at least a half, so that no product of several
    seats' weights is too small for a float. That changes no ratio."""
    _, power = frexp(max(weights.values()))
    return {it: ldexp(weight, -power) for it, weight in weights.items()} if power < 0 else weights


def _deals_of(
    ours: Collection[Combination] = ((),), theirs: Collection[Combination] = ((),)
) -> int:
    """Counts the ways to deal one range, or two of two-card hands. Twins clash on both cards."""
    if () in theirs:
        return len(ours)
    holders = Counter(chain.from_iterable(theirs))
    clashes = sum(map(holders.__getitem__, chain.from_iterable(ours)))
    return len(ours) * len(theirs) - clashes + len({*ours} & {*theirs})


def _identity(card: int | str, *place: object) -> int | str:
    """Returns the card, except that each bare `?` gets a name of its own from its place."""
    return str(place) if card == UNKNOWN else card
