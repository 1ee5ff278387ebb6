"""What a player types at the table."""

import re
from collections import Counter
from collections.abc import Sequence

from handrank.cards.deck import Cards
from handrank.errors import InputError, counted, quoted
from handrank.reading.lines.tokens import tokens_of
from handrank.reading.lines.words import CARDS, SIGN
from handrank.reading.source import Line
from handrank.rules.game import Game, discard_limit

_AMOUNT = re.compile(r"[0-9]{1,30}|[0-9]{1,3}(,[0-9]{3}){1,9}")


def read_amount(text: str, least: int, most: int) -> int:
    if _AMOUNT.fullmatch(text) and least <= (amount := int(text.replace(",", ""))) <= most:
        return amount
    raise InputError(f"{quoted(text)}: expected a whole number of chips, from {least} to {most:,}")


def read_action(text: str, actions: Sequence[str]) -> str:
    """Returns the action that was typed: the start of its word, its amount, or both."""
    if typed := re.fullmatch(
        r"([a-z]*) ?([0-9]*)", " ".join(text.lower().replace(",", "").split())
    ):
        word, amount = typed.groups()
        parts = {it: it.replace(",", "").partition(" ") for it in actions}
        fitting = [
            action
            for action, (its_word, _, its_amount) in parts.items()
            if (word or amount) and its_word.startswith(word) and amount in ("", its_amount)
        ]
        if len(fitting) == 1:
            return fitting[0]
    raise InputError(f"{quoted(text)}: expected one of: {', '.join(actions)}")


def read_hold(game: Game, text: str, cards: Cards) -> Cards:
    """Returns the cards to hold, typed as cards, as their places from 1, or as `all` or `none`."""
    held, most = _held(game, text, cards), discard_limit(game, len(cards))
    if len(cards) - len(held) > most:
        found = f"that discards {len(cards) - len(held)}"
        raise InputError(f"{quoted(text)}: {found}; expected at most {counted(most, 'discard')}")
    return held


def _held(game: Game, text: str, cards: Cards) -> Cards:
    words = [it for it in tokens_of(game, Line("", 0, text), text) if it.kind != SIGN]
    if text.lower() in ("all", "none", "0"):
        return cards if text.lower() == "all" else []
    held: list[int | str]
    typed = ""
    if all(word.text.isdigit() for word in words):
        places = {str(place): card for place, card in enumerate(cards, 1)}
        typed = "".join(word.text for word in words)
        held = [places.get(digit, digit) for digit in typed]
    else:
        held = [card for it in words for card in (it.cards if it.kind == CARDS else [it.text])]
    if not held or not Counter(held) <= Counter(cards) or len(set(typed)) < len(typed):
        raise InputError(
            f"{quoted(text)}: expected some of {game.deck.write(cards)}, or their places from 1 to"
            f" {len(cards)}, each once; or all, or none"
        )
    return [card for card in held if isinstance(card, int)]
