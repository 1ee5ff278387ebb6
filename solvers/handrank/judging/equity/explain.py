"""What `explain` adds when cards are to come: categories, outs, and how each equity adds up.

An *out* is a last card that gives the whole pot to a hand that is not yet the only leader.

A `DealSpace` is all the ways to deal the unknown cards. Each of those is a *slot*, to be filled
from the *stock*, the cards that are left. In `space.hands`, a known card is 0 or more and a slot is
negative. A *block* is a piece of the display, such as a sentence or a chart.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from handrank.deals import Range, count_ways_to_deal
from handrank.engine.deal_space import DealSpace
from handrank.engine.tally import Tally
from handrank.errors import counted
from handrank.judging.equity.result import Equity
from handrank.judging.histograms import category_bars
from handrank.rules.choices import can_be_judged
from handrank.rules.game import amounts_by_category
from handrank.rules.memo import memo_of
from handrank.rules.pots import claims
from handrank.showing.blocks import Block, Heading, Paragraph, Sentence
from handrank.showing.grids import range_grid


class _LastCards(NamedTuple):
    """The last cards that would help one hand, highest first."""

    outs: list[int]
    splits: list[int]
    """The cards that would bring the hand from behind to a share of the pot."""


class Explanation:
    """The categories and outs of each hand. Its methods take a `hand` as an index."""

    def __init__(self, space: DealSpace, tally: Tally) -> None:
        """`tally` has the engine's counts, which must include each hand's categories or scores.

        Outs are found only if there is exactly one unknown card.
        """
        self._space = space
        self._names = space.spot.names
        self._categories = [
            amounts_by_category(space.game, tally.chances_of(hand))
            for hand in range(len(space.hands))
        ]
        self._last_cards = _find_last_cards(space) if space.slot_count == 1 else None

    def fields_of_hand(self, hand: int) -> dict[str, Any]:
        """Returns the fields that `explain` adds to a `HandEquity`."""
        spell = self._space.game.deck.spell
        outs = spell(self._last_cards[hand].outs) if self._last_cards else None
        return {"categories": self._categories[hand], "outs": outs}

    def blocks(self, equity: Equity) -> Iterator[Block]:
        """Yields each hand's categories and outs, the unknown cards, and the arithmetic."""
        for hand in range(len(self._names)):
            yield from self._hand_blocks(hand)
        yield Sentence()
        space = self._space
        if space.range_slot_count and space.slot_count == space.range_slot_count + 1:
            yield Sentence("To see the outs, give each player exact cards in place of a range.")
        yield from self._unknown_card_blocks()
        yield Sentence("Equity is (pots won + shares of split pots) / deals:")
        for name, result in zip(self._names, equity.hands, strict=True):
            # What isn't from whole pots is from split ones. Rounding must not make it negative.
            shares = max(result.equity * equity.deals - result.wins, 0) if result.ties else 0
            fraction = f"({result.wins:,} + {shares:,.2f}) / {equity.deals:,}"
            yield Sentence(f"{name}: {fraction} = {result.equity:.4%}", indent=2)

    def _hand_blocks(self, hand: int) -> Iterator[Block]:
        """Yields one hand's range, how often it ends in each category, and its outs."""
        game = self._space.game
        name = self._names[hand]
        hand_range = self._space.spot.players[hand].range
        if hand_range:
            yield from self._range_blocks(name, hand_range)
        yield Heading(f"{name} ends with a score of:" if game.scoring else f"{name} ends with:")
        yield category_bars(game, {"": self._categories[hand]})
        if not self._last_cards:
            return
        outs, splits = self._last_cards[hand]
        for noun, cards in ("out", outs), ("splitting card", splits):
            if cards:
                listed = " ".join(game.deck.spell(cards))
                text = f"{counted(len(cards), noun)}: {listed}"
                yield Paragraph(text, indent=2, hanging=2, has_cards=True)

    def _range_blocks(self, name: str, hand_range: Range) -> Iterator[Block]:
        """Yields the size of a range, and its grid if its combos have two cards."""
        deck = self._space.game.deck
        combos = count_ways_to_deal(deck.cards, hand_range.weights)
        live = count_ways_to_deal(self._space.stock, hand_range.weights)
        size = f"{name}'s range has {counted(combos, 'combo')}, {live:,} of them live"
        if hand_range.width == 2:
            yield Heading(f"{size}:")
            yield range_grid(deck, hand_range.weights)
        else:
            yield Sentence()
            yield Sentence(f"{size}.")

    def _unknown_card_blocks(self) -> Iterator[Block]:
        """Yields how many unknown cards there are, apart from the ranges', and who holds them."""
        space = self._space
        # A group is the slots that the same hands hold, such as the rest of the board.
        if not space.slot_groups:
            return
        unknown = counted(space.slot_count - space.range_slot_count, "unknown card")
        # An endless deck never runs out, so its unknown cards may repeat.
        repeats = ", which may repeat" if space.game.deck.endless else ""
        cards_left = len(space.stock) - space.range_slot_count
        yield Sentence(f"{unknown}, from the {cards_left} left in the deck{repeats}:")
        for group in space.slot_groups:
            verb = "shared by" if len(group.holders) > 1 else "held by"
            holders = ", ".join(self._names[seat] for seat in group.holders)
            yield Sentence(f"{group.size} {verb} {holders}", indent=2)


def _find_last_cards(space: DealSpace) -> list[_LastCards]:
    """Returns each hand's outs and splitting cards, in a spot with exactly one unknown card."""
    winners_with = {card: _winners_with(space, card) for card in set(space.stock)}
    leaders = _leaders_before_last_card(space)
    last_cards = []
    for hand in range(len(space.hands)):
        helpful = [card for card in reversed(space.stock) if hand in winners_with[card]]
        outs = [card for card in helpful if winners_with[card] == [hand] and leaders != [hand]]
        splits = [card for card in helpful if winners_with[card] != [hand] and hand not in leaders]
        last_cards.append(_LastCards(outs, splits))
    return last_cards


def _winners_with(space: DealSpace, last_card: int) -> list[int]:
    """Returns the hands that win some of the pot, if the one unknown card is `last_card`."""
    hands = [[card if card >= 0 else last_card for card in hand] for hand in space.hands]
    return _winners_among(space, hands, space.board_size)


def _leaders_before_last_card(space: DealSpace) -> list[int]:
    """Returns the hands that would win some of the pot, if the one unknown card never came."""
    hands = [[card for card in hand if card >= 0] for hand in space.hands]
    known_on_board = sum(isinstance(card, int) for card in space.spot.board)
    return _winners_among(space, hands, known_on_board)


def _winners_among(space: DealSpace, hands: list[list[int]], board_size: int) -> list[int]:
    """Returns the hands that win some of the pot; or none, if one has too few cards to judge."""
    game = space.game
    if not all(can_be_judged(game, len(cards) - board_size, board_size) for cards in hands):
        return []
    strengths = [
        [memo_of(half).strength(cards, board_size) for cards in hands] for half in game.halves
    ]
    return list(claims(strengths))
