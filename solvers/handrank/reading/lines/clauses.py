"""This module groups a line's tokens into *clauses*, each a *label* and the *body* after it.

    line   = cell ((";" | "vs") cell)*
    cell   = clause*
    clause = [label [":" | "="]] body

So `Ann: As Ks  Mary Ann: QQ+; Board Js9s4d` has two cells, and three clauses. Nothing but the words
themselves shows where a body ends and the next label starts, so a cell is read in three steps:

1. Find the colons that end a label, and not those within a range, as in `AQs:0.5`.
2. In the text before each, find where its label starts: `As Ks  Mary Ann` is cut before `Mary`.
3. In each body, find the *bare* labels, which have no colon, such as `Board`.

A body may still hold several hands, which `hand_splitting.py` then separates.

A *value* is a token that could say what someone holds: cards, a *term* (one word of a range, such
as `QQ+`), a number, or a *near miss* (mistyped cards, such as `AsKx`). A *sign* is punctuation or a
tab, and a *qualifier* is a word that changes a range, such as `top`. A token's `gap` is the spaces
before it. A clause's *role* is `HAND` for a player's cards, or else marks a board or dead cards.
"""

from collections.abc import Iterator
from itertools import dropwhile, pairwise

from more_itertools import split_at

from handrank.reading.lines.labels import MOST_WORDS_IN_A_NAME, Clause, meaning_of, with_role
from handrank.reading.lines.prose import could_be_initials, without_english
from handrank.reading.lines.tokens import (
    CLOSERS,
    OPENERS,
    QUOTES,
    VALUE_KINDS,
    Token,
    card_count,
    text_of,
    values_in,
)
from handrank.reading.lines.words import (
    CARDS,
    NAME,
    NEAR_MISS,
    NUMBER,
    QUALIFIER,
    SIGN,
    TERM,
    VERSUS,
)
from handrank.reading.vocabulary import DEAD, FOLDS, HAND
from handrank.rules.game import Game

_HIGHEST_SEAT_NUMBER = 10
_LINKING_SIGNS = {"-", "=", ">", ",", "|", "\t", ";"}
"""The signs that may stand between a label and its body, as in `Ann -> As Ks` or `Ann,AsKs`."""

# These bound two searches, so that a long line doesn't take quadratic time.
_MOST_CLOSING_PARENTHESES = 50
_MOST_TOKENS_IN_BARE_LABEL = 8 * MOST_WORDS_IN_A_NAME


def clauses_in(game: Game, tokens: list[Token]) -> list[Clause]:
    """Returns a line's clauses, each with the role that its label gives it."""
    clauses = [clause for cell in _cells(tokens) for clause in _clauses_in_cell(game, cell)]
    # `HAND` is the default role. Only a clause such as `Cy: 7c 2d (folded)` has another already.
    return [
        with_role(game, clause) if clause.label and clause.role == HAND else clause
        for clause in clauses
    ]


def _cells(tokens: list[Token]) -> Iterator[list[Token]]:
    """Yields the stretches between each `vs` and `;`. Refuses a `vs` with nothing on one side."""
    for stretch in split_at(tokens, lambda token: token.kind == VERSUS):
        if all(token.kind == SIGN for token in stretch):
            # With no `vs` to blame, the whole line is only signs.
            culprit = next((token for token in tokens if token.kind == VERSUS), tokens[0])
            raise culprit.error(
                "has nothing on one side; expected a hand on each, and in a command, one pair of"
                " quotes around the whole matchup"
            )
        yield from _split_at_semicolons(stretch)


def _split_at_semicolons(tokens: list[Token]) -> Iterator[list[Token]]:
    """Yields the cells between semicolons, keeping together what belongs to one hand.

    A spreadsheet puts semicolons between a name and its hand (`Ann;AsKs`), and between single cards
    (`As;Ks`). Such a semicolon doesn't end a cell.
    """
    cells = list(split_at(tokens, lambda token: token.text == ";"))
    is_card_per_cell = all(len(values_in(cell)) == card_count(cell) <= 1 for cell in cells)
    if is_card_per_cell:
        cells = [tokens]

    name: list[Token] = []  # A cell with words but no values, to be joined to the next cell.
    for cell in cells:
        if _has_values(cell):
            yield name + cell
            name = []
        elif any(token.kind != SIGN for token in cell):
            if name:  # Two names in a row: the first has no hand.
                yield name
            name = cell
    if name:
        yield name


def _has_values(tokens: list[Token]) -> bool:
    """Whether there is a value that isn't English or initials, as the `JC` of `JC Tran` is."""
    return bool(values_in(without_english(tokens)))


def _clauses_in_cell(game: Game, cell: list[Token]) -> Iterator[Clause]:
    """Yields a cell's clauses.

    The stretch between two labels' colons is cut in two: the first label's body, and then the
    second label. In `Ann: As Ks Bo: QQ`, that stretch is `As Ks Bo`.
    """
    label: list[Token] = []
    start = 0
    for colon in _ends_of_labels(game, cell):
        stretch = cell[start:colon]
        if not stretch:  # `Dead:: 7c2d` would be no dead cards, and a player with no name.
            raise cell[colon].error("follows the end of a label; expected only one colon")
        is_first = start == 0
        cut = _start_of_label(stretch, is_first)
        starts_cell = is_first and cut == 0  # Then no clause comes before this label.
        if not starts_cell:
            yield from _split_at_bare_labels(game, label, stretch[:cut])
        label = stretch[cut:]
        start = colon + 1
    yield from _split_at_bare_labels(game, label, cell[start:])


def _ends_of_labels(game: Game, cell: list[Token]) -> Iterator[int]:
    """Yields the index of each `:` or `=` that ends a label.

    A sign is judged by its neighbours, leaving out quotes: `"AA": 0.5` is like `AA: 0.5`.
    """
    indexes = [index for index, token in enumerate(cell) if token.text not in QUOTES]
    unquoted = [cell[index] for index in indexes]
    are_seats_numbered = _are_seats_numbered(unquoted)
    for place, (before, sign) in enumerate(pairwise(unquoted), 1):
        if sign.text == "=":
            if before.kind in (NAME, NEAR_MISS) or before.text == ")":  # `Ann =` or `Bo (SB) =`
                yield indexes[place]
        elif sign.text == ":" and _colon_ends_label(game, unquoted, place, are_seats_numbered):
            yield indexes[place]


def _are_seats_numbered(tokens: list[Token]) -> bool:
    """Whether a cell's numbers before colons are names, as in `1: AA 2: KK`, and not weights.

    The cell must start with such a number. But so does a range with Equilab's weights, such as
    `75:AQs,KK`. So either all the numbers must be small, or there must be just one number and no
    range for it to weight, as in `12:AsKs`.
    """
    numbers = [
        token for token, after in pairwise(tokens) if after.text == ":" and token.text.isdigit()
    ]
    if not numbers:
        return False
    # One sign, such as a bracket, may come before the first number.
    first_word = next((token for token in tokens[:2] if token.kind != SIGN), None)
    if first_word != numbers[0]:
        return False
    if all(_could_number_a_seat(number.text) for number in numbers):
        return True
    has_terms = any(token.kind in (TERM, NUMBER) and token != numbers[0] for token in tokens)
    return len(numbers) == 1 and not has_terms


def _could_number_a_seat(digits: str) -> bool:
    """Whether digits are a small number, or a symbol such as `①`, which `int` can't read."""
    if len(digits) > 2:
        return False
    return not digits.isdecimal() or int(digits) <= _HIGHEST_SEAT_NUMBER


def _colon_ends_label(
    game: Game, tokens: list[Token], colon: int, are_seats_numbered: bool
) -> bool:
    """Whether the colon at this index, which is not the first token, ends a label."""
    if not game.takes_ranges:  # Only a range has a colon that ends no label.
        return True
    before = tokens[colon - 1]
    after = tokens[min(colon + 1, len(tokens) - 1)]  # At the end, the colon stands in for it.
    if before.text.isdigit():
        # `Team 22: QQ` is a name and a range, but `Ann 22:0.5` is a name, a term and its weight.
        ends_name = colon >= 2 and tokens[colon - 2].kind == NAME and "." not in after.text
        if are_seats_numbered or ends_name:
            return True
    if before.text == ")":
        # `(AK,AQ):0.5` is a range, but `Ann (SB):QQ` and `Ann (15%): QQ` have labels.
        is_weight_after = after.kind in (NUMBER, TERM) and not after.gap
        return not (is_weight_after and _parentheses_end_with_hand(tokens, colon))
    return not _could_be_in_range(before, after)


def _parentheses_end_with_hand(tokens: list[Token], colon: int) -> bool:
    """Whether the parentheses before a colon end with a term or a hand, as `(AK,AQ):` does.

    Those of a label end with some other word, as in `Ann (SB):`.
    """
    for token in reversed(tokens[max(colon - _MOST_CLOSING_PARENTHESES, 0) : colon]):
        if token.text != ")":
            return token.is_term or len(token.cards) > 1
    return False


def _could_be_in_range(before: Token, after: Token) -> bool:
    """Whether a colon between these tokens joins a term and a weight, in either order.

    `AK:QQ` counts too, since other tools write an intersection so. The range's grammar refuses it.
    """
    if after.kind == CARDS:  # `AA,50:AsKs`, but not `1: AsKs` or `AJ: AsKs`.
        return before.kind == NUMBER and not after.gap and len(after.cards) > 1
    if before.kind == CARDS:
        is_like_name = before.text.isalpha() and before.text.istitle()
        if len(before.cards) == 1 or is_like_name:  # `JD: QQ+` or `Thad: QQ+`
            return False
    is_value_before = before.kind in VALUE_KINDS and before.kind != NEAR_MISS
    opens_parentheses = after.text == "(" and not after.gap
    return is_value_before and (after.kind in (NUMBER, TERM, NEAR_MISS) or opens_parentheses)


def _start_of_label(stretch: list[Token], is_first: bool) -> int:
    """Returns the index at which a label starts, in a stretch such as `As Ks, Mary Ann`.

    The stretch runs up to this label's colon: from the previous label's colon or, if `is_first`,
    from the start of the cell. As a rule the label starts at the first token that is a name. If no
    token is, the label is just the last word, as `2` is in `1: As Ks 2: Qd Qc`.
    """
    word_indexes = [index for index, token in enumerate(stretch) if token.kind != SIGN]
    last_word = word_indexes[-1] if word_indexes else 0
    start = next((index for index in word_indexes if stretch[index].kind == NAME), last_word)

    # A cell's first stretch is all label (`JC Tran`), unless it starts with a hand (`QQ+ board`).
    if is_first and card_count(stretch[:start]) < 2:
        before_name = without_english(stretch[: start + 1])[:-1]
        return start if any(token.is_term for token in before_name) else 0
    if _follows_initials(stretch, start):
        return start - 1

    # In `As Ks (folded) Bo` and `As Ks folded, Bo`, the first name is a remark on the hand before.
    # So the label starts after any comma, tab or bracket that ends such a remark.
    depth = 0  # The open brackets. It is below 0 once one that opened before `start` has closed.
    for index in range(start, last_word):
        text = stretch[index].text
        depth += (text in OPENERS) - (text in CLOSERS)
        if depth < 0 or (text in (",", "\t") and depth == 0):
            start = index + 1
            depth = 0
    return start


def _follows_initials(stretch: list[Token], name_index: int) -> bool:
    """Whether a name follows initials that look like a card, as `Tran` does in `As 5h, JC Tran`.

    A sign must set the initials apart from the hand before them. That hand's own cards must not be
    in capitals, since after `AS 5H` the `JC` could be one more card.
    """
    if name_index < 2:
        return False
    if not could_be_initials(stretch[name_index - 1]) or stretch[name_index - 2].kind != SIGN:
        return False
    hand = stretch[: name_index - 1]
    return not any(token.kind == CARDS and token.text.isupper() for token in hand)


def _split_at_bare_labels(game: Game, label: list[Token], body: list[Token]) -> Iterator[Clause]:
    """Yields the clauses of a body that may have labels without colons: `Ann,AsKs,Bo,QdQc`.

    `label` is the label whose colon came before the body, or []. Each name in the body may start a
    new clause. The search ends at a name that can't, which stays in the body and is refused later.
    """
    link = ":" if label else ""  # The sign between the current label and its body.
    body_start = 0
    while (name_start := _next_name(body, body_start)) is not None:
        name_end = _end_of_bare_label(body, name_start)
        values_before = values_in(body[body_start:name_start])
        opens_cell = not label and not _has_values(body[: name_start + 1])
        if opens_cell:  # The name is the cell's first label, as in `Ann AsKs`.
            if any(token.kind == QUALIFIER for token in body[:name_start]):
                break  # In `top hands 10%` the words change the range, and are no name.
            name_start -= len(values_before)  # These values are in the name, as in `JC Tran`.
        elif not values_before:
            break  # The label before has no cards yet, as in `Ann: pocket AA`.
        elif body[name_start].text.lower() in FOLDS and not values_in(body[name_end:]):
            # In `Cy: 7c 2d (folded)` the last word belongs with the label.
            cards = body[body_start:name_start] + body[name_end:]
            yield Clause(label=label + body[name_start:name_end], body=cards, role=DEAD)
            return
        else:
            # After some cards, a name starts a clause only in `Ann,AsKs,Bo,QdQc`, where it is in a
            # column of its own, or in `AsKs flop Js9s4d`, where it is not a player's.
            is_next_player = label and _is_in_new_column(body[name_start - 1], values_before[-1])
            if not (is_next_player or _labels_other_cards(game, body, name_start, name_end)):
                break
            yield _clause(label, link, body[body_start:name_start])
        label = body[name_start:name_end]
        link = ""
        body_start = name_end
    yield _clause(label, link, body[body_start:])


def _next_name(tokens: list[Token], start: int) -> int | None:
    """Returns the index of the first name from `start` on, or None if there is none."""
    for index in range(start, len(tokens)):
        if tokens[index].kind == NAME:
            return index
    return None


def _labels_other_cards(game: Game, body: list[Token], start: int, end: int) -> bool:
    """Whether `body[start:end]` labels a board or dead cards after it, as in `AsKs flop Js9s4d`.

    In `AsKs (board)` the word is a remark on the cards before it instead.
    """
    has_body = end < len(body) and body[end].text not in CLOSERS
    return has_body and meaning_of(game, text_of(body[start:end])).role != HAND


def _is_in_new_column(separator: Token, last_value: Token) -> bool:
    """Whether a name after this separator is in the next column of a row: `Ann,AsKs,Bo,QdQc`.

    After a term a comma is not enough, since the name in `Ann: QQ,Kings` may be a mistyped term.
    """
    return separator.text in '\t|"' or (separator.text == "," and not last_value.is_term)


def _end_of_bare_label(body: list[Token], start: int) -> int:
    """Returns the index just past a label with no colon, whose first name is at `start`.

    The label runs on over names, and over a remark in brackets such as `(seat 3)`. It stops at a
    value or a column's separator. Other signs are in it only if more of it follows them.
    """
    candidates = body[start : start + _MOST_TOKENS_IN_BARE_LABEL]
    not_english = {id(token) for token in without_english(candidates)}
    end = start
    depth = 0  # How many brackets are open.
    last_opener = start
    for index, token in enumerate(candidates, start):
        is_word = token.kind == NAME or id(token) not in not_english
        is_exclamation = token.text == "!" and not token.gap and index == end  # `Bo!`
        is_in_remark = depth and _could_be_in_remark(token)
        if is_word or is_exclamation or is_in_remark:
            end = index + 1
        elif token.text in OPENERS:
            depth += 1
            last_opener = index
        elif token.text in CLOSERS and depth:
            depth -= 1
            if end > last_opener:  # The brackets had some of the label in them.
                end = index + 1
        elif token.kind != SIGN or (token.text in ",\t|;" and not depth):
            break
    return end


def _could_be_in_remark(token: Token) -> bool:
    """Whether a token can't be played, and so may be in a label's remark: `Ann (best, 100bb)`."""
    is_plain_number = token.kind == NUMBER and not (token.is_term or token.cards)
    return is_plain_number or token.kind == QUALIFIER


def _clause(label: list[Token], link: str, tokens: list[Token]) -> Clause:
    """Returns a clause whose body is the tokens, less any linking signs at their start.

    The clause's `link` records what stood between its label and its body. That is the `link` given
    here (a colon) or, if that is empty, the signs that were dropped.
    """
    body = list(dropwhile(lambda token: token.text in _LINKING_SIGNS, tokens))
    signs = tokens[: len(tokens) - len(body)]
    return Clause(label, body, link=link or text_of(signs))
