"""Reads what a player types in `solve play`: a bet, an action, or the cards to hold.

Each function raises an `InputError` that says what was expected, so that the player can try again.
"""

import re
from collections import Counter
from collections.abc import Sequence

from handrank.cards.deck import Cards
from handrank.errors import InputError, counted, quoted
from handrank.reading.lines.tokens import tokens_of
from handrank.reading.lines.words import CARDS, SIGN
from handrank.reading.source import Line
from handrank.rules.game import Game, discard_limit

_WHOLE_AMOUNT = re.compile(r"[0-9]{1,30}|[0-9]{1,3}(,[0-9]{3}){1,9}")
"""Matches `1500` or `1,500`."""
_WORD_AND_AMOUNT = re.compile(r"([a-z]*) ?([0-9]*)")
"""Matches `bet 4`, `b4`, `b` or `4`."""


def read_amount(text: str, least: int, most: int) -> int:
    """Returns a typed number of chips, which must be from `least` to `most`."""
    if _WHOLE_AMOUNT.fullmatch(text):
        amount = int(text.replace(",", ""))
        if least <= amount <= most:
            return amount
    raise InputError(f"{quoted(text)}: expected a whole number of chips, from {least} to {most:,}")


def read_action(text: str, actions: Sequence[str]) -> str:
    """Returns the one action that was typed, as the start of its word, its amount, or both.

    >>> [read_action(text, ["bet 4", "bet 3", "check"]) for text in ("c", "3", "B4")]
    ['check', 'bet 3', 'bet 4']
    """
    plain = " ".join(text.lower().replace(",", "").split())
    typed = _WORD_AND_AMOUNT.fullmatch(plain)
    if plain and typed:
        fitting = {action for action in actions if _is_short_for(action, typed[1], typed[2])}
        if len(fitting) == 1:
            return fitting.pop()
    raise InputError(f"{quoted(text)}: expected one of: {', '.join(actions)}")


def _is_short_for(action: str, typed_word: str, typed_amount: str) -> bool:
    """Whether what was typed could mean an action such as `bet 1,000`.

    The word may be cut short, and either the word or the amount may be left out.
    """
    word, _, amount = action.replace(",", "").partition(" ")
    return word.startswith(typed_word) and typed_amount in ("", amount)


def read_hold(game: Game, text: str, cards: Cards) -> Cards:
    """Returns which of the `cards` the player keeps before a draw.

    They may be typed as cards (`As Ks`), as positions from 1 (`1 2`), or as `all` or `none`.
    """
    if text.lower() == "all":
        held = cards
    elif text.lower() in ("none", "0"):
        held = []
    else:
        held = _chosen_cards(game, text, cards)
        if not held:
            raise InputError(
                f"{quoted(text)}: expected some of {game.deck.write(cards)}, or their places from 1"
                f" to {len(cards)}, each once; or all, or none"
            )
    discards = len(cards) - len(held)
    limit = discard_limit(game, len(cards))
    if discards > limit:
        expected = f"at most {counted(limit, 'discard')}"
        raise InputError(f"{quoted(text)}: that discards {discards}; expected {expected}")
    return held


def _chosen_cards(game: Game, text: str, cards: Cards) -> Cards:
    """Returns the `cards` that text such as `As Ks` or `1 2` picks, or [] if it picks wrongly."""
    # As a `cell`, the text keeps a leading `1.`, which at the start of a line would number a list.
    tokens = tokens_of(game, Line(source="", number=0, text=text), cell=text)
    words = [token for token in tokens if token.kind != SIGN]
    if all(word.text.isdigit() for word in words):
        return _cards_at_positions("".join(word.text for word in words), cards)
    if any(word.kind != CARDS for word in words):
        return []
    typed = [card for word in words for card in word.cards]
    known = [card for card in typed if isinstance(card, int)]  # An unknown card is the text `?`.
    are_in_the_hand = Counter(typed) <= Counter(cards)
    return known if are_in_the_hand else []


def _cards_at_positions(digits: str, cards: Cards) -> Cards:
    """Returns the cards at positions such as `135`, or [] if a position is wrong or repeated."""
    card_by_position = {str(position): card for position, card in enumerate(cards, 1)}
    if len(set(digits)) < len(digits) or not set(digits) <= card_by_position.keys():
        return []
    return [card_by_position[digit] for digit in digits]
