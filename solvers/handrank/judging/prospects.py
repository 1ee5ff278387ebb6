"""What may become of a hand with cards to come: its categories, and its outs."""

from typing import NamedTuple

from handrank.engine.deal import Deal
from handrank.engine.tally import Tally
from handrank.rules.choices import can_be_judged
from handrank.rules.game import by_category
from handrank.rules.memo import memo_of
from handrank.rules.pots import claims


class Prospects(NamedTuple):
    categories: dict[str, float]
    """How often the hand ends in each category, best first."""
    outs: list[int] | None
    """With one card to come, the cards that win it the pot. Empty if it is ahead already."""
    splits: list[int]
    """The cards that win it a share of the pot."""


def prospects_of(deal: Deal, tally: Tally) -> list[Prospects]:
    """Returns each hand's prospects. `tally` must have counted the levels."""
    last = deal.stock[::-1] if deal.slots == 1 else []
    winners = {card: _winners(deal, [card]) for card in set(last)}
    ahead = _winners(deal, []) if winners else []
    found = []
    for hand in range(len(deal.hands)):
        categories = by_category(deal.game, tally.chances_of(hand))
        good = [card for card in last if hand in winners[card] and ahead != [hand]]
        outs = [card for card in good if len(winners[card]) == 1]
        splits = [card for card in good if card not in outs and hand not in ahead]
        found.append(Prospects(categories, outs if winners else None, splits))
    return found


def _winners(deal: Deal, last: list[int]) -> list[int]:
    """Returns who wins with the card in `last`, or if that is empty, who is ahead before it."""
    hands = [
        [card for each in hand for card in ([each] if each >= 0 else last)] for hand in deal.hands
    ]
    game = deal.game
    board = deal.board - (not last and ~0 in deal.hands[0][len(deal.hands[0]) - deal.board :])
    for cards in hands:
        if not can_be_judged(game, len(cards) - board, board):
            return []
    memos = map(memo_of, game.halves)
    return list(claims([memo.strength(cards, board) for cards in hands] for memo in memos))
