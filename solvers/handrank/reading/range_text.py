"""Ranges of two-card seats, such as `QQ+, A5s-A2s, AQs:0.75`."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product

from handrank.errors import InputError, quoted
from handrank.reading.card_text import CARD, QUOTES, CardReader, reader_of
from handrank.reading.hand_text import RANDOM
from handrank.rules.game import Game, cached_in_game
from handrank.rules.layouts import Combination, Range

MIN_WEIGHT = 1e-6

_RANK = "<label>"
_KIND = f"({_RANK})({_RANK})([so]?)"
_GROUP = f"{CARD}{{2}}"
_HANDS = rf"{_GROUP}|{RANDOM}|{_KIND}(?:(\+)|-{_KIND})?"
_NUMBER = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)"
_TERM = rf"(?i)(?P<hands>{_HANDS})(?:(?P<sign>[:@])(?P<weight>{_NUMBER})(?P<percent>%?))?"
_WEIGHT_OR_COLON = rf"(?i)(?<![\w'])(?:{_HANDS})\s*+:\s*+{_NUMBER}(?![\w.+-])|:"
_WORD = rf"[^\s,;|{QUOTES}\[\]]+"
_SPACED_SIGN = r" ?([:@-]) ?| ([+%])"
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------")
_TWO_GROUPS = rf"(?i)(?<!\S){_GROUP}\s++{_GROUP}(?!\w)"
_ONLY_CARDS = rf"(?i)(?:{CARD} ?)++"
_DECIMAL_COMMA = r":0,[0-9]++(?![\w+-])"
_LIKE_A_TERM = rf"(?i){_RANK}{{2}}[a-z]?|.*[+%@:].*|{_KIND}-.*"
_EXAMPLES = "AA, AKs, AKo, AK, AsKs, TT+, KTs+, 99-66, A5s-A2s or AQs:0.75"

is_clean = re.compile(r"[0-9A-Za-z+-]++(?:,[0-9A-Za-z+-]++)*+").fullmatch
"""Whether text has no spaces, no weights and no separator but commas."""


def split_at_names(reader: CardReader, text: str) -> list[str]:
    """Cuts the text at each colon, except one that gives a weight, as in `AQs:0.75`."""
    colons = re.finditer(reader.pattern(_WEIGHT_OR_COLON), text)
    cuts = [found.start() for found in colons if found[0] == ":"]
    return [text[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def is_term(reader: CardReader, word: str) -> bool:
    return bool(re.fullmatch(reader.pattern(_TERM), word.translate(_DASHES)))


def are_terms(reader: CardReader, words: list[str]) -> bool:
    return all(is_term(reader, word) for word in words)


def looks_like_range(game: Game, text: str) -> bool:
    """Whether the text is meant as a range, even a mistyped one, rather than as cards."""
    reader = reader_of(game)
    if not game.takes_ranges or re.fullmatch(reader.pattern(_ONLY_CARDS), text):
        return False
    words = [w for w in _words(reader, text) if not (game.deck.jokers and w.lower() == "jk")]
    if any(len(word) > 1 and _is_telling(reader, word) for word in words):
        return True
    return len(words) > 1 and "," in text and are_terms(reader, words)


def read_range(game: Game, text: str) -> Range:
    reader = reader_of(game)
    short = reader.shortened(text)
    spaced = short.replace(",", " , ") if len(short.split()) > 1 else ""
    if spaced and (found := re.search(reader.pattern(_TWO_GROUPS), spaced)):
        raise InputError(
            f"{quoted(found[0])} could be one hand, two seats or a range; expected ';' between"
            " seats, or commas in a range"
        )
    if ":" in text and (found := re.search(_DECIMAL_COMMA, text)):
        raise InputError(
            f"{quoted(found[0])} could be a weight; expected a point in one, as in 0.5"
        )
    terms: dict[str, tuple[tuple[Combination, ...], float]] = {}
    notes: list[str] = []
    as_term = re.compile(reader.pattern(_TERM)).fullmatch
    for word in _words(reader, text):
        if not (term := as_term(word)):
            raise _no_term(word)
        held, noted = _combinations(game, term["hands"])
        notes += noted
        # A term that comes again replaces itself, so a long line costs no more than its terms.
        terms.pop(key := term["hands"].lower(), None)
        terms[key] = held, _weight(term, notes)
    hands = Range(text.strip(), tuple(terms.values()), tuple(dict.fromkeys(notes)))
    if not all(weight for _, weight in hands.terms) and not hands.weights:
        raise InputError("every weight is 0; expected a range with a hand in it")
    return hands


def _words(reader: CardReader, text: str) -> list[str]:
    text = reader.shortened(text if text.isascii() else text.translate(_DASHES))
    if is_clean(text):
        return text.split(",")
    text = " ".join(text.split())
    return re.findall(_WORD, re.sub(_SPACED_SIGN, r"\1\2", text))


def _is_telling(reader: CardReader, word: str) -> bool:
    """Whether only a range would have this word."""
    is_card = re.fullmatch(reader.pattern(CARD), word, re.IGNORECASE)
    return not is_card and bool(re.fullmatch(reader.pattern(_LIKE_A_TERM), word))


def _no_term(word: str) -> InputError:
    if re.fullmatch(f"{_NUMBER}%", word):
        return InputError(
            f"tools disagree on which hands are the best {word:.20}; expected the hands themselves,"
            " as in 77+,ATs+,KQs"
        )
    return InputError(f"{quoted(word)} is not a term of a range; expected one like {_EXAMPLES}")


def _weight(term: re.Match[str], notes: list[str]) -> float:
    if not term["sign"]:
        return 1.0
    number, in_percent = float(term["weight"]), term["sign"] == "@" or term["percent"]
    weight = number / 100 if in_percent else number
    if weight and not MIN_WEIGHT <= weight <= 1:
        raise InputError(
            f"the weight of {quoted(term[0])} is out of range; expected 0, or {MIN_WEIGHT:f} to 1"
            " after ':', or a percentage after '@'"
        )
    if 0 < number < 1 and in_percent and not term["percent"]:
        notes.append(f"{term[0]} is {number} percent; a fraction is written with ':'")
    return weight


@cached_in_game(4096)
def _combinations(game: Game, hands: str) -> tuple[tuple[Combination, ...], tuple[str, ...]]:
    """Returns the combinations of a term, and any notes. Ranges share them, to save memory."""
    term, notes = re.fullmatch(reader_of(game).pattern(_TERM), hands), list[str]()
    assert term
    return tuple(_expanded(game, term, notes)), tuple(notes)


def _expanded(game: Game, term: re.Match[str], notes: list[str]) -> list[Combination]:
    hands, deck = term["hands"], game.deck
    order = reader_of(game).pattern("<ranks>")
    found: list[Sequence[int]] = []
    if hands.lower() == RANDOM:
        found += combinations_with_replacement(reversed(deck.copies), 2)
    elif not term[2]:
        found.append([card for card in reader_of(game).cards([hands]) if isinstance(card, int)])
        if not deck.ways(found[0]):
            raise InputError(f"{quoted(hands)} has a card twice; expected each card once")
    for high, low in _ranks(order.upper(), term, notes) if term[2] else ():
        if missing := {order[high], order[low]} - set(deck.ranks):
            raise InputError(
                f"{quoted(hands)} has {min(missing)}, which is not a rank of {game.name};"
                f" expected only {deck.ranks}"
            )
        for a, b in product(deck.suits, repeat=2):
            if term[4].lower() in ("", "s" if a == b else "o"):
                found.append((deck.codes[order[high] + a], deck.codes[order[low] + b]))
    pairs = ((max(a, b), min(a, b)) for a, b in found if a != b or deck.copies[a] > 1)
    return list(dict.fromkeys(pairs))


def _ranks(order: str, term: re.Match[str], notes: list[str]) -> Iterator[tuple[int, int]]:
    """Yields the pairs of ranks in a term such as `KTs+`, as indexes into `order`."""
    _, *start, kind, plus, first, second, last_kind = term.groups()[:8]
    high, low = _pair(order, *start)
    if high == low and kind:
        raise InputError(f"{quoted(term['hands'])} is a pair; expected it without {kind!r}")
    last = high, low
    if plus:
        last = (len(order) - 1,) * 2 if high == low else (high, high - 1)
        if high - low == 1 and high < len(order) - 1:
            alone = term["hands"][:-1]
            notes.append(
                f"{alone}+ is {alone} alone, as tools disagree on it; write a span for more"
            )
    elif first:
        last = _pair(order, first, second)
    steps = last[1] - low
    same_top = last[0] == high and high != low and last[0] != last[1]
    if (first and last_kind.lower() != kind.lower()) or not (same_top or last[0] - high == steps):
        raise InputError(
            f"{quoted(term['hands'])} is not a span; expected ends of one kind, with the same top"
            " card or the same gap, as in A5s-A2s or JTs-76s"
        )
    for step in range(min(steps, 0), max(steps, 0) + 1):
        yield high + (0 if same_top else step), low + step


def _pair(order: str, *labels: str) -> tuple[int, int]:
    a, b = (order.index(label.upper().replace("10", "T")) for label in labels)
    return max(a, b), min(a, b)
