"""The grammar of a line, as far as its labels.

    line  = cell ((";" | "vs") cell)*
    cell  = part*
    part  = [label [":"]] body

`hand_text.py` then reads each body.
"""

from collections.abc import Iterator
from itertools import dropwhile, pairwise

from more_itertools import first, split_at

from handrank.reading.lines.labels import MOST_WORDS_IN_A_NAME, Part, meaning_of, with_role
from handrank.reading.lines.prose import are_initials, without_english
from handrank.reading.lines.tokens import (
    CLOSERS,
    OPENERS,
    QUOTES,
    VALUES,
    Token,
    card_count,
    text_of,
    values_in,
)
from handrank.reading.lines.words import CARDS, NAME, NEAR, NUMBER, QUALIFIER, SIGN, TERM, VERSUS
from handrank.reading.vocabulary import DEAD, FOLDS, HAND
from handrank.rules.game import Game

_MOST_SEAT_NUMBER = 10
_DEPTH = 50
"""More parentheses than a range may have within each other."""
_BEFORE_A_BODY = {"-", "=", ">", ",", "|", "\t", ";"}


def parts_in(game: Game, tokens: list[Token]) -> list[Part]:
    parts = [part for cell in _cells(tokens) for part in _labelled(game, cell)]
    return [with_role(game, part) if part.label and part.role == HAND else part for part in parts]


def _cells(tokens: list[Token]) -> Iterator[list[Token]]:
    """A `;` ends no cell if it follows a name, or if a spreadsheet has a column for each card."""
    for side in split_at(tokens, lambda token: token.kind == VERSUS):
        if all(token.kind == SIGN for token in side):
            raise first((it for it in tokens if it.kind == VERSUS), tokens[0]).error(
                "has nothing on one side; expected a hand on each, and in a command, one pair of"
                " quotes around the whole matchup"
            )
        cells = list(split_at(side, lambda token: token.text == ";"))
        if all(len(values_in(cell)) == card_count(cell) <= 1 for cell in cells):
            cells = [side]
        cells = [cell for cell in cells if any(token.kind != SIGN for token in cell)]
        for before, cell in pairwise([[], *cells, []]):
            name = [] if _holds_values(before) else before
            if joined := name + cell if _holds_values(cell) else name:
                yield joined


def _holds_values(cell: list[Token]) -> bool:
    return bool(values_in(without_english(cell)))


def _labelled(game: Game, cell: list[Token]) -> Iterator[Part]:
    start, label = 0, list[Token]()
    for colon in _ends_of_labels(game, cell):
        stretch = cell[start:colon]
        cut = _start_of_label(stretch, is_first=not start)
        if start or cut:
            yield from _with_bare_labels(game, label, stretch[:cut])
        start, label = colon + 1, stretch[cut:]
    yield from _with_bare_labels(game, label, cell[start:])


def _ends_of_labels(game: Game, cell: list[Token]) -> Iterator[int]:
    """Yields the index of each `:` or `=` that ends a label. In `AQs:0.5` it is part of a range."""
    places = [index for index, token in enumerate(cell) if token.text not in QUOTES]
    solid = [cell[index] for index in places]
    numbers = [a for a, b in pairwise(solid) if b.text == ":" and a.text.isdigit()]
    # As in `1: AA 2: KK`, or `12:AsKs`. Other numbers before terms are weights.
    are_small = all(len(it.text) <= 2 and int(it.text) <= _MOST_SEAT_NUMBER for it in numbers)
    is_first = numbers[:1] == [it for it in solid[:2] if it.kind != SIGN][:1]
    has_terms = any(it.kind in (TERM, NUMBER) and it not in numbers[:1] for it in solid)
    are_seats = is_first and (are_small or (len(numbers) == 1 and not has_terms))
    for index, (before, sign) in enumerate(pairwise(solid), 1):
        earlier, after = solid[max(index - 2, 0)], solid[min(index + 1, len(solid) - 1)]
        if sign.text == "=" and (before.kind in (NAME, NEAR) or before.text == ")"):
            yield places[index]
        elif sign.text == ":":
            ends_name = earlier.kind == NAME and "." not in after.text
            inside = first(
                (it for it in solid[max(index - _DEPTH, 0) : index - 1][::-1] if it.text != ")"),
                earlier,
            )
            is_in_range = game.takes_ranges and _joins_terms(inside, before, after)
            if not is_in_range or (before.text.isdigit() and (are_seats or ends_name)):
                yield places[index]


def _joins_terms(earlier: Token, before: Token, after: Token) -> bool:
    """Whether a colon between `before` and `after` is in a range.

    `earlier` is the token before those, leaving out any `)`.
    """
    if after.kind == CARDS:
        return before.kind == NUMBER and not after.gap and len(after.cards) > 1
    if before.text == ")":
        is_hand = earlier.is_term or len(earlier.cards) > 1
        return is_hand and after.kind in (NUMBER, TERM) and not after.gap
    is_name = before.text.isalpha() and before.text.istitle()  # As in `Thad`.
    if before.kind == CARDS and (len(before.cards) == 1 or is_name):
        return False
    is_term_after = after.kind in (NUMBER, TERM, NEAR) or after.gap + after.text == "("
    return before.kind in VALUES - {NEAR} and is_term_after


def _start_of_label(stretch: list[Token], is_first: bool) -> int:
    """Returns where the label starts in `As Ks, Mary Ann`, which is all between two colons."""
    words = [index for index, token in enumerate(stretch) if token.kind != SIGN]
    last = max(words, default=0)
    cut = first((index for index in words if stretch[index].kind == NAME), last)
    if is_first and card_count(stretch[:cut]) < 2:
        has_term = any(token.is_term for token in without_english(stretch[: cut + 1])[:-1])
        return cut if has_term else 0
    if _starts_with_initials(stretch, cut):
        return cut - 1
    # Words before a break, as in `As Ks (folded) Bo`, are about the hand before.
    depth = 0
    for index, token in enumerate(stretch[cut:last], cut):
        depth += (token.text in OPENERS) - (token.text in CLOSERS)
        if depth < 0 or (token.text in (",", "\t") and not depth):
            cut, depth = index + 1, 0
    return cut


def _starts_with_initials(stretch: list[Token], name: int) -> bool:
    """Whether a label starts with initials that look like a card, as in `As 5h, JC Tran:`.

    `name` is the index of the word after them, here `Tran`.
    """
    if name < 2 or not are_initials(stretch[name - 1]) or stretch[name - 2].kind != SIGN:
        return False
    return not any(token.kind == CARDS and token.text.isupper() for token in stretch[: name - 1])


def _with_bare_labels(game: Game, label: list[Token], body: list[Token]) -> Iterator[Part]:
    """Finds the labels that have no colon: `Alice As Ks`, or `Ann,AsKs,Bo,QdQc`."""
    link, start, end = ":" if label else "", 0, 0
    while (index := first((i for i in range(end, len(body)) if body[i].kind == NAME), -1)) >= 0:
        end = _end_of_bare_label(body, index)
        held = values_in(body[start:index])
        if not label and not _holds_values(body[: index + 1]):
            if any(token.kind == QUALIFIER for token in body[:index]):
                break
            index -= len(held)  # The name starts with a word that could be a card: `JC Tran`.
        elif not held:
            break
        elif body[index].text.lower() in FOLDS and not values_in(body[end:]):
            yield Part([*label, *body[index:end]], body[start:index] + body[end:], DEAD)
            return
        else:
            sign = body[index - 1].text
            is_cell = label and (sign in '\t|"' or (sign == "," and not held[-1].is_term))
            is_role = meaning_of(game, text_of(body[index:end])).role != HAND
            if not (is_cell or (is_role and end < len(body) and body[end].text not in CLOSERS)):
                break
            yield _part(label, link, body[start:index])
        label, link, start = body[index:end], "", end
    yield _part(label, link, body[start:])


def _end_of_bare_label(body: list[Token], start: int) -> int:
    """It has names, and perhaps a remark in brackets that has no cards."""
    end, depth, opened = start, 0, start
    stretch = body[start : start + 8 * MOST_WORDS_IN_A_NAME]
    not_english = set(map(id, without_english(stretch)))
    for index, token in enumerate(stretch, start):
        is_word = token.kind == NAME or id(token) not in not_english
        is_figure = token.kind == NUMBER and not (token.is_term or token.cards)
        ends_word = token.text == "!" and not token.gap and index == end
        if is_word or ends_word or (depth and (is_figure or token.kind == QUALIFIER)):
            end = index + 1
        elif token.text in OPENERS:
            depth, opened = depth + 1, index
        elif token.text in CLOSERS and depth:
            depth, end = depth - 1, index + 1 if end > opened else end
        elif token.kind != SIGN or (token.text in ",\t|;" and not depth):
            break
    return end


def _part(label: list[Token], link: str, body: list[Token]) -> Part:
    rest = list(dropwhile(lambda token: token.text in _BEFORE_A_BODY, body))
    return Part(label, rest, link=link or text_of(body[: len(body) - len(rest)]))
