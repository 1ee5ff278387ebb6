"""All the ways that a spot can be dealt, in the form that the engine's methods work on.

A *spot* is one situation: each player's own cards (a *seat*) or range, the board, and dead cards.
A game's `halves` are the game itself and, if it splits the pot, the rule for the other half.

Each distinct unknown card is a numbered *slot*, and the cards that could fill the slots are the
*stock*. A *deal* fills every slot. In a hand, a known card is its code, which is 0 or more, and
slot `s` is written `~s`, which is below 0. For example, with a range against a known hand:

>>> from handrank.reading.library import read_one_spot
>>> from handrank.registry import find
>>> holdem = find("holdem")
>>> space = DealSpace(holdem, read_one_spot(holdem, ["QQ", "AsKs"], "Qh 7d 2c"))
>>> [[~card for card in hand if card < 0] for hand in space.hands]
[[0, 1, 2, 3], [2, 3]]

Slots 0 and 1 are the range's cards, and both hands hold the turn and the river. Three combos of
queens are live, and each leaves 45 cards, from which two can be chosen in 990 ways:

>>> len(space.live_combos[0]), space.fillings, space.count
(3, 990, 2970)
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import chain, combinations
from math import comb, factorial, frexp, ldexp, prod
from typing import TYPE_CHECKING, NamedTuple

from handrank.deals import FLOP_SIZE, UNKNOWN, Combo, Range, Spot, WrittenCards, count_ways_to_deal
from handrank.errors import InputError, quoted
from handrank.rules.choices import Choices, choices_in, order_matters_in_seat
from handrank.rules.game import Game

if TYPE_CHECKING:
    from handrank.engine.ranges.drawing import RangeDeals
    from handrank.lookup.symmetry import Symmetry

MOST_WAYS = 5_000_000
"""The most ways to deal one range, or one set of cards, that may be listed in memory."""


class Seating(NamedTuple):
    """Hands split into a shared board and each seat's own cards. Slots are below 0."""

    board: list[int]
    seats: list[list[int]]

    @property
    def to_come(self) -> int:
        """How many of the board's cards are unknown."""
        return sum([card < 0 for card in self.board])


class SlotGroup(NamedTuple):
    """Consecutive slots that the same hands hold, such as the rest of the board."""

    size: int
    holders: tuple[int, ...]
    """The indexes of the hands that hold these slots."""


class SlotDraw(NamedTuple):
    """One step in listing every deal: choose a set of `size` cards from `cards_left`."""

    size: int
    cards_left: int


class _Numbering(NamedTuple):
    """A spot's hands once their unknown cards are numbered, for `DealSpace`'s attributes."""

    hands: list[tuple[int, ...]]
    slot_count: int
    slot_groups: list[SlotGroup]


class DealSpace:
    """The deals of one spot.

    Each attribute is worked out when it is first read, since the smallest jobs need none of them.
    """

    def __init__(self, game: Game, spot: Spot) -> None:
        self.game = game
        self.spot = spot
        self.board_size = len(spot.board)

    @cached_property
    def hands(self) -> list[tuple[int, ...]]:
        """Each player's own cards and then the board, with slots for the unknown cards."""
        return self._numbering.hands

    @cached_property
    def hand_sizes(self) -> list[int]:
        """How many cards each hand has, with the board."""
        return [len(player.cards) + self.board_size for player in self.spot.players]

    @cached_property
    def slot_count(self) -> int:
        return self._numbering.slot_count

    @cached_property
    def range_slot_count(self) -> int:
        """How many slots the ranges fill. They are the first slots."""
        # A range's `width` is how many cards each of its combos has.
        return sum(player.range.width for player in self.spot.players if player.range)

    @property
    def slot_groups(self) -> list[SlotGroup]:
        """The slots that follow those of the ranges, grouped by who holds them."""
        return self._numbering.slot_groups

    @cached_property
    def _numbering(self) -> _Numbering:
        return _number_slots(self.spot)

    @cached_property
    def stock(self) -> list[int]:
        """The cards of the deck that are neither known to be held, on the board, nor dead."""
        held = (player.cards for player in self.spot.players)
        return self.game.deck.without(chain(self.spot.dead, self.spot.board, *held))

    def slots_of(self, seat: int) -> list[int]:
        """Returns the slots of a seat's own unknown cards."""
        return [~card for card in self._own_cards(seat) if card < 0]

    def _own_cards(self, seat: int) -> tuple[int, ...]:
        return self.hands[seat][: self.hand_sizes[seat] - self.board_size]

    def _board(self) -> tuple[int, ...]:
        return self.hands[0][self.hand_sizes[0] - self.board_size :]

    @cached_property
    def seating(self) -> Seating | None:
        """The hands as seats and a board; None if they don't have that form.

        A spot with no board may have that form too, if the cards that all its hands share make up a
        full board, and each hand's other cards make a seat of the game's size.
        """
        if self.board_size:
            seats = [list(self._own_cards(seat)) for seat in range(len(self.hands))]
            return Seating(list(self._board()), seats)
        if len(self.hands) == 1 or self.game.deck.has_copies:
            return None
        board = [card for card in self.hands[0] if all(card in hand for hand in self.hands)]
        if not board or len(board) != self.game.board:
            return None
        seats = [[card for card in hand if card not in board] for hand in self.hands]
        held = list(chain(*seats))
        seats_share_a_card = len(set(held)) < len(held)
        if seats_share_a_card or any(len(seat) not in self.game.hole for seat in seats):
            return None
        return Seating(board, seats)

    @cached_property
    def live_combos(self) -> dict[int, dict[Combo, float]]:
        """For each seat that has a range, the weight of each combo that no known card blocks."""
        live_combos = {}
        for seat, player in enumerate(self.spot.players):
            if player.range:
                weights = player.range.among(self.game.deck, self.stock)
                self._check_can_be_listed(seat, player.range, weights)
                live_combos[seat] = _scaled_up(weights)
        return live_combos

    def _check_can_be_listed(self, seat: int, seat_range: Range, live: Collection[Combo]) -> None:
        """Refuses a range whose `live` (unblocked) combos can be dealt in too many ways to list."""
        deck = self.game.deck
        orders = self._combo_orders[seat]
        most_copies = max(deck.decks, deck.jokers)
        # Counting the ways exactly is slow, so a quick upper bound goes first.
        if len(live) * most_copies**seat_range.width * orders <= MOST_WAYS:
            return
        ways = count_ways_to_deal(self.stock, live) * orders
        if ways > MOST_WAYS:
            raise InputError(
                f"the range {quoted(seat_range.text)} can be dealt in {ways:,} ways here;"
                f" expected at most {MOST_WAYS:,}. Name more of its cards, or write cards and ?"
            )

    @cached_property
    def _combo_orders(self) -> dict[int, int]:
        """For each seat with a range, how many orders a combo is dealt in: 1 unless they matter."""
        orders = {}
        for seat, player in enumerate(self.spot.players):
            if player.range:
                order_matters = any(
                    order_matters_in_seat(half, len(player.cards), self.board_size)
                    for half in self.game.halves
                )
                orders[seat] = factorial(player.range.width) if order_matters else 1
        return orders

    @property
    def deals_combos_in_order(self) -> bool:
        """Whether some range's combos are dealt in every order, since the rule reads the order."""
        return any(orders > 1 for orders in self._combo_orders.values())

    @property
    def least_weight(self) -> float:
        """The least weight of any live combo; 1 if no range has weights."""
        return min((min(weights.values()) for weights in self.live_combos.values()), default=1)

    @cached_property
    def ranges(self) -> "RangeDeals | None":
        """The legal ways to deal all the ranges together; None if there are no ranges."""
        if not self.live_combos:
            return None
        from handrank.engine.ranges.drawing import RangeDeals
        from handrank.engine.ranges.seat_deals import SeatDeals

        seats = []
        for seat, weights in self.live_combos.items():
            deals = SeatDeals.in_stock(weights, self.stock)
            seats.append(deals.in_every_order() if self._combo_orders[seat] > 1 else deals)
        return RangeDeals(len(self.stock), seats)

    def combos_of(self, seat: int) -> dict[Combo, float]:
        """Returns the weight of each combo that a seat may hold, whether or not it has a range.

        A seat with no range has its known cards with every choice of the rest, each of weight 1.
        """
        if seat in self.live_combos:
            return self.live_combos[seat]
        assert self.seating
        cards = self.seating.seats[seat]
        known = [card for card in cards if card >= 0]
        if not known:  # From the reversed stock, each combo has its highest card first already.
            return dict.fromkeys(combinations(self.stock[::-1], len(cards)), 1)
        completions = combinations(self.stock, len(cards) - len(known))
        return {tuple(sorted((*known, *rest), reverse=True)): 1 for rest in completions}

    @cached_property
    def draws(self) -> list[SlotDraw]:
        """The steps in which an exact count fills the slots, once the ranges are dealt.

        A group of slots is filled by one set of cards. If the order of the cards matters, or the
        deck is *endless* (any card can repeat, as in Camel Cards), each slot is a step of its own.
        """
        if self.game.deck.endless:
            return [SlotDraw(1, len(self.stock))] * self.slot_count
        sizes = [group.size for group in self.slot_groups]
        if any(size > 1 for size in sizes) and self._order_matters():
            sizes = [1] * sum(sizes)
        draws = []
        cards_left = len(self.stock) - self.range_slot_count
        for size in sizes:
            draws.append(SlotDraw(size, cards_left))
            cards_left -= size
        return draws

    @cached_property
    def fillings(self) -> int:
        """How many equally likely ways there are to fill the slots, once the ranges are dealt."""
        return prod(comb(draw.cards_left, draw.size) for draw in self.draws)

    @cached_property
    def count(self) -> int:
        """How many deals there are. If many wide ranges overlap, this is an estimate."""
        return self.fillings * self._count_range_deals()

    def _count_range_deals(self) -> int:
        """Counts the ways to deal all the ranges. The common cases need no NumPy."""
        live = list(self.live_combos.values())
        if not live:
            return 1
        if not self.game.deck.has_copies:
            orders = prod(self._combo_orders.values())
            if len(live) == 1:
                return len(live[0]) * orders
            # Two ranges of two-card combos, as in hold'em. One combo shows the size of them all.
            if len(live) == 2 and all(len(next(iter(combos))) == 2 for combos in live):
                return count_disjoint_pairs(live[0], live[1]) * orders
        assert self.ranges
        return self.ranges.count

    @property
    def is_any_hand(self) -> bool:
        """Whether the spot is one hand of unknown cards, dealt from the whole deck."""
        has_whole_deck = len(self.stock) == len(self.game.deck.cards)
        return self.hand_sizes == [self.slot_count] and has_whole_deck

    @cached_property
    def cost_per_hand(self) -> int:
        """Roughly how many times as long a hand takes to judge in Python as one of hold'em does.

        Each half of the pot costs 1 if the hand can be judged as a whole. If its *choices* (the
        sets of cards that may play) must be tried one by one, every two of them add 1. Omaha has 60
        choices, so it costs 31.
        """
        cost = 0
        for half in self.game.halves:
            cost += 1
            # The rule limits which cards play together, or wild cards could make flushes.
            needs_each_choice = not half.plays_any or (half.deck.wild and half.deck.suits)
            if needs_each_choice:
                cost += max(len(choices.sets) for choices in self._choices(half)) // 2
        return cost

    def _choices(self, half: Game) -> list[Choices]:
        """Returns, for each size of hand, the sets of its cards that the rule lets play."""
        board = self.board_size
        return [choices_in(half, size - board, board) for size in set(self.hand_sizes)]

    def _order_matters(self) -> bool:
        """Whether exchanging two cards of a seat, or two of the board, could change a strength."""
        for half in self.game.halves:
            if half.ordered:  # The rule reads the cards in the order in which they were dealt.
                return True
            # Otherwise order matters only if which cards may play depends on their positions.
            if not half.plays_any and not all(choices.symmetric for choices in self._choices(half)):
                return True
        return False

    @cached_property
    def next_slots(self) -> list[int]:
        """The slots that could hold the board's next card, for summing winnings by that card.

        Unless order matters, an exact count deals the rest of the board as one set, so any of its
        cards may be the next. There are no such slots before the flop, whose cards come together.
        """
        slots = self._board_slots()
        known_count = self.board_size - len(slots)
        # A board of fewer than five cards still ends with a turn and a river, so its flop is short.
        flop_size = min(FLOP_SIZE, self.board_size - 2)
        if known_count < flop_size:
            return []
        return slots[:1] if self._order_matters() else slots

    def flop_slots(self, is_sample: bool) -> list[tuple[int, ...]]:
        """Returns the sets of slots that could hold the flop, for summing winnings by the flop.

        A count deals the board as one set, so any three of its cards may be the flop. In a sample,
        or where order matters, the flop is the first three.
        """
        slots = self._board_slots()
        if is_sample or self._order_matters():
            slots = slots[:FLOP_SIZE]
        return list(combinations(slots, FLOP_SIZE))

    def _board_slots(self) -> list[int]:
        return [~card for card in self._board() if card < 0]

    @cached_property
    def symmetry(self) -> "Symmetry":
        """The suits that can be exchanged, since no rule, known card or range tells them apart."""
        from handrank.lookup.symmetry import symmetry_of

        board_and_seats = [self._board(), *map(self._own_cards, range(len(self.hands)))]
        known_sets = [[card for card in cards if card >= 0] for cards in board_and_seats]
        if self._order_matters():  # Even two known cards of one seat can't change places.
            known_sets = [[card] for card in chain(*known_sets)]
        fixed_sets = [*known_sets, self.stock]
        return symmetry_of(self.game, lambda new_suit: self._is_changed_by(new_suit, fixed_sets))

    def _is_changed_by(self, new_suit: dict[int, int], fixed_sets: list[list[int]]) -> bool:
        """Whether renaming the suits changes one of these sets of cards, or some range."""
        deck = self.game.deck
        # `bytes.translate` is the quickest way to rename the cards of a wide range. Its argument
        # must have 256 bytes.
        new_card = bytes(deck.with_suits(range(deck.card_codes), new_suit)).ljust(256)

        def renamed(cards: Sequence[int]) -> Combo:
            return tuple(sorted(bytes(cards).translate(new_card), reverse=True))

        if any(renamed(cards) != tuple(sorted(cards, reverse=True)) for cards in fixed_sets):
            return True
        return any(
            weights.get(renamed(combo)) != weight
            for weights in self.live_combos.values()
            for combo, weight in weights.items()
        )


def _number_slots(spot: Spot) -> _Numbering:
    """Gives each distinct unknown card a slot: first the ranges' cards, and then each group."""
    # From here on, a known card is an `int`, and an unknown card is a `str`: its name.
    board = _with_unknowns_named(spot.board, "board")
    hands = []
    in_ranges = []
    for seat, player in enumerate(spot.players):
        own = _with_unknowns_named(player.cards, seat)
        hands.append(own + board)
        if player.range:  # A combo's cards come first in its seat.
            in_ranges += own[: player.range.width]

    holders_of: dict[str, set[int]] = defaultdict(set)
    for seat, hand in enumerate(hands):
        for card in hand:
            if isinstance(card, str) and card not in in_ranges:
                holders_of[card].add(seat)
    # A rule may treat the board unlike a seat's cards, so no group mixes the two.
    groups: dict[tuple[tuple[int, ...], bool], list[str]] = defaultdict(list)
    for unknown, holders in holders_of.items():
        groups[tuple(sorted(holders)), unknown in board].append(unknown)

    slot_of = {unknown: slot for slot, unknown in enumerate(chain(in_ranges, *groups.values()))}
    numbered_hands = [
        tuple([card if isinstance(card, int) else ~slot_of[card] for card in hand])
        for hand in hands
    ]
    slot_groups = [SlotGroup(len(unknowns), holders) for (holders, _), unknowns in groups.items()]
    return _Numbering(numbered_hands, len(slot_of), slot_groups)


def _with_unknowns_named(cards: WrittenCards, owner: object) -> list[int | str]:
    """Returns the cards, with each bare `?` replaced by a unique name, made from its `owner`.

    A card such as `?3` is left alone, since it is the same unknown card wherever it is written.
    """
    return [f"{owner} {place}" if card == UNKNOWN else card for place, card in enumerate(cards)]


def _scaled_up(weights: dict[Combo, float]) -> dict[Combo, float]:
    """Doubles all the weights until the largest is at least a half.

    That changes no ratio, and keeps a product of several seats' weights within a float's range.
    """
    _, power_of_two = frexp(max(weights.values()))
    if power_of_two >= 0:
        return weights
    return {combo: ldexp(weight, -power_of_two) for combo, weight in weights.items()}


def count_disjoint_pairs(first: Collection[Combo], second: Collection[Combo]) -> int:
    """Counts the pairs of two-card combos, one from each range, that share no card."""
    combos_with_card = Counter(chain.from_iterable(second))
    overlaps = sum(map(combos_with_card.__getitem__, chain.from_iterable(first)))
    # A combo that is in both ranges overlaps itself on two cards, so it was counted twice.
    in_both = len(set(first) & set(second))
    return len(first) * len(second) - (overlaps - in_both)
