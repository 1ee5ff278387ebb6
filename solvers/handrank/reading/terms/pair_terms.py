"""The terms for seats of two cards: `AsKs`, `AKs`, `TT+`, `A5s-A2s`, `Ax` and `A*`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from handrank.deals import Combination
from handrank.errors import InputError, quoted
from handrank.reading.cards import reader_of
from handrank.rules.game import Game

KIND = "(<label>)(<label>)([so]?)"
PAIR_TERM = rf"<card>{{2}}|{KIND}(?:(\+)|-{KIND})?|(<label>)x([so]?)"


def pair_hands(game: Game, text: str) -> list[Combination]:
    """Returns the hands of text that matches `PAIR_TERM`."""
    deck, reader = game.deck, reader_of(game)
    term, order = re.fullmatch(reader.pattern(PAIR_TERM), text, re.I), reader.pattern("<ranks>")
    assert term
    found: list[Sequence[int]] = []
    ranks: list[tuple[int, int]] = []
    if term[1]:
        ranks += _ranks(order.upper(), term)
    elif term[8]:
        top, _ = _pair(order.upper(), term[8], term[8])
        ranks += [(top, i) for i, label in enumerate(order) if i != top and label in deck.ranks]
    else:
        found.append([card for card in reader.joined(text) if isinstance(card, int)])
        if not found[0]:
            return []
        if not deck.ways(found[0]):
            raise InputError(f"{quoted(text)} has a card twice; expected each card once")
    for high, low in ranks:
        check_ranks(game, text, order[high] + order[low])
        for a, b in product(deck.suits, repeat=2):
            if (term[3] or term[9] or "").lower() in ("", "s" if a == b else "o"):
                found.append((deck.codes[order[high] + a], deck.codes[order[low] + b]))
    pairs = ((max(a, b), min(a, b)) for a, b in found if a != b or deck.copies[a] > 1)
    return list(dict.fromkeys(pairs))


def climbing_note(game: Game, text: str) -> str:
    """Returns a note if the term is like `T9s+`, which tools read in two ways. Otherwise ""."""
    order = reader_of(game).pattern("<ranks>").upper()
    if not (term := re.fullmatch(reader_of(game).pattern(rf"{KIND}\+"), text, re.I)):
        return ""
    high, low = _pair(order, term[1], term[2])
    if high - low != 1 or high == len(order) - 1:
        return ""
    top = f"{order[-1]}{order[-2]}{term[3]}"
    return f"{text} climbs the connectors, to {top}; some tools take it for {text[:-1]} alone"


def check_ranks(game: Game, text: str, labels: str) -> None:
    if missing := set(labels) - set(game.deck.ranks):
        raise InputError(
            f"{quoted(text)} has {min(missing)}, which is not a rank of {game.name}; expected only"
            f" {game.deck.ranks}"
        )


def _ranks(order: str, term: re.Match[str]) -> Iterator[tuple[int, int]]:
    """Yields the pairs of ranks in a term such as `KTs+`, as indexes into `order`."""
    *start, kind, plus, first, second, last_kind = term.groups()[:7]
    high, low = _pair(order, *start)
    if high == low and kind:
        raise InputError(f"{quoted(term[0])} is a pair; expected it without {kind!r}")
    last = high, low
    if plus:
        # Pairs and connectors climb. With a gap, only the kicker rises.
        top = len(order) - 1
        last = (top, top - (high - low)) if high - low <= 1 else (high, high - 1)
    elif first:
        last = _pair(order, first, second)
    steps = last[1] - low
    same_top = last[0] == high and high != low and last[0] != last[1]
    if (first and last_kind.lower() != kind.lower()) or not (same_top or last[0] - high == steps):
        raise InputError(
            f"{quoted(term[0])} is not a span; expected ends of one kind, with the same top"
            " card or the same gap, as in A5s-A2s or JTs-76s"
        )
    for step in range(min(steps, 0), max(steps, 0) + 1):
        yield high + (0 if same_top else step), low + step


def _pair(order: str, *labels: str) -> tuple[int, int]:
    a, b = (order.index(label.upper().replace("10", "T")) for label in labels)
    return max(a, b), min(a, b)
