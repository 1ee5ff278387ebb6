"""This module reads a whole range from its tokens, by recursive descent over this grammar:

    range         = item ("," item)*
    item          = intersection ("!" operand)*  |  ("!" intersection)+
    intersection  = operand ("&" operand)*
    operand       = (term | "(" range ")") [(":" | "@") weight]

A *term* is one word, such as `QQ+`, and stands for some *combos*, such as `QsQh`. A `!` straight
after a term takes combos from that term: `22+!AA`. A `!` after a comma takes them from all the
items before it, within its own parentheses: `22+, AK, !A*`. `&` keeps the combos in both operands.

A space, a semicolon, a bar, a tab or the end of a line will do for a comma. Square brackets, braces
and quotes are ignored, so that a Python list is a range too.

A *group weight* covers several terms, as in `[75]AQs,KK[/75]`. It is outside this grammar, so
`WeightReader` takes it out of the tokens first. A *seat* is a player's hole cards. A game that
`takes_pairs` has terms for two cards (`AKs`), and any other has wider terms (`AA**`).

>>> from handrank.reading.lines.tokens import tokens_of
>>> from handrank.reading.source import Line
>>> from handrank.registry import find
>>> holdem = find("holdem")
>>> tokens = tokens_of(holdem, Line("range", 0, "QQ+, (AKs,AQs):0.5, !As*"))
>>> [(len(combos), weight) for combos, weight in read_range(holdem, tokens, size=2).terms]
[(15, 1.0), (6, 0.5)]
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from handrank.deals import Combo, Range, all_known
from handrank.errors import InputError, counted, quoted
from handrank.reading.lines.tokens import QUOTES, Token, text_of
from handrank.reading.lines.words import CARDS, DECIMAL, NUMBER, QUALIFIER, RANDOM, SIGN, TERM
from handrank.reading.ranges.weight_reader import WeightReader, WrittenWeight
from handrank.reading.terms.any_term import describe_terms, is_term, term_of, wide_term_size
from handrank.reading.terms.weights import (
    WEIGHT_SPELLINGS,
    WeightedTerm,
    weight_by_combo,
    widest_first,
)
from handrank.reading.terms.wide_terms import ANY, MAX_COMBOS_IN_TERMS, too_wide_error
from handrank.rules.game import Game

_COMMAS = set(",;|\t\n")
_IGNORED = {*"[]{}", *QUOTES}
_SUITING_BY_WORD = {"suited": "s", "offsuit": "o", "offsuited": "o", "unsuited": "o", "off": "o"}
_MAX_DEPTH = 30
"""How many parentheses may lie within each other."""
_MOST_TOKENS_QUOTED = 40


def read_range(game: Game, tokens: list[Token], size: int) -> Range:
    """Returns the range for a seat of `size` cards. Every token is used, or else refused."""
    parser = _RangeParser(game, _with_phrases_joined(game, tokens), size)
    terms = tuple((tuple(term.combos), term.weight) for term in parser.parse())
    text = text_of(tokens).replace("\n", ",").strip(' \t,;|"')
    return Range(text=text, terms=terms, notes=tuple(parser.notes))


def least_seat_size(game: Game, tokens: Sequence[Token]) -> int:
    """Returns the fewest cards that a seat needs for this range: in Omaha 4, but 5 for `AA***`.

    The caller needs this to choose the `size` for `read_range`.
    """
    size = game.dealt_size
    if game.takes_pairs:
        return size
    for token in tokens:
        if token.cards:
            size = max(size, len(token.cards))
        elif token.is_term:
            size = max(size, wide_term_size(game, token.text))
    return size


def _with_phrases_joined(game: Game, tokens: list[Token]) -> list[Token]:
    """Makes one term of `QQ - TT`, `suited AK` or `top 10%`, and drops brackets and quotes."""
    joined: list[Token] = []
    for token in tokens:
        start = len(joined) - 1  # Where a phrase that ends with this token would start.
        text = ""
        if start > 0 and joined[start].text == "-":  # `QQ - TT` starts one token earlier.
            start -= 1
            text = f"{joined[start].text}-{token.text}"
        elif joined:
            text = _term_for_two_words(joined[start].text, token.text)

        if text and is_term(game, text):
            joined[start:] = [joined[start].with_kind(TERM, text)]
        elif token.text not in _IGNORED:
            joined.append(token)
    return joined


def _term_for_two_words(first: str, second: str) -> str:
    """Returns the term that two words would mean together, or "" if they make no phrase.

    >>> _term_for_two_words("AT+", "suited"), _term_for_two_words("top", "10%")
    ('ATs+', '10%')
    """
    for word, term in (first, second), (second, first):
        if suiting := _SUITING_BY_WORD.get(word.lower()):
            return term[:-1] + suiting + "+" if term.endswith("+") else term + suiting
    if first.lower() in ("top", "best") and second.endswith("%"):
        return second
    return ""


class _Item(NamedTuple):
    """One item of a range: the terms that it adds, and the combos after its `!`."""

    terms: list[WeightedTerm]
    excluded: set[Combo]


class _RangeParser:
    """Reads one range, with a method for each rule of the grammar.

    Each such method consumes its tokens. `depth` is how many parentheses are open around them.
    `range_start` is the index of the first token within the innermost of those parentheses.
    """

    def __init__(self, game: Game, tokens: list[Token], size: int) -> None:
        self._game = game
        self._size = size
        self._weights = WeightReader(game)
        self._tokens = self._weights.take_out_group_weights(tokens)
        self._position = 0
        """The index of the next token."""
        self._first_term: WeightedTerm | None = None
        """The range's first term. Every later one must have as many cards."""
        self._combo_count = 0
        self.notes: dict[str, None] = {}
        """What to tell the user about the terms, as an ordered set."""

    def parse(self) -> list[WeightedTerm]:
        """Returns the range's terms. Where two have a combo, the later one's weight holds."""
        terms = self._range(depth=0)
        if self._peek():  # Only a `)` ends a range before its last token.
            raise self._take().error("closes nothing; expected '(' before it")
        self._weights.refuse_fractions_as_percents()
        if not terms:
            raise self._error("it leaves no hands; expected a range with a hand in it")
        has_zero_weight = not all(term.weight for term in terms)
        if has_zero_weight and not any(weight_by_combo(terms).values()):
            raise self._error("every weight is 0; expected a range with a hand in it")
        return terms

    def _range(self, depth: int) -> list[WeightedTerm]:
        """Reads items up to a `)` or the end, and returns their terms less what is excluded."""
        range_start = self._position
        items: list[_Item] = []
        combos_so_far: set[Combo] = set()
        while self._skip_to_item(range_start):
            if self._peek() == "!" and not items:
                example = f"{ANY * self._size}!AA"
                raise self._take().error(f"has nothing before it; expected terms, as in {example}")
            item = self._item(depth, range_start, combos_so_far)
            items.append(item)
            for term in item.terms:
                combos_so_far.update(term.combos)
            combos_so_far -= item.excluded
        try:
            return widest_first(_apply_exclusions(items))
        except InputError as error:
            raise self._error(error) from None

    def _skip_to_item(self, range_start: int) -> bool:
        """Passes over any commas, and returns whether another item of this range follows them."""
        start = self._position
        while self._peek() in _COMMAS:
            self._position += 1
        if self._peek() in ("", ")"):
            return False
        lacks_comma = self._position == start and start > range_start
        if lacks_comma:
            # The item before ended with a weight if its last tokens are like `:` and `0.5`.
            follows_weight = start > 1 and self._tokens[start - 2].text in ":@"
            _check_space(self._game, self._tokens[start - 1], self._tokens[start], follows_weight)
        return True

    def _item(self, depth: int, range_start: int, earlier_combos: set[Combo]) -> _Item:
        """Reads one item. Refuses `AA,KK!A*`, where it matters how far back the `!` reaches.

        That matters if the `!` would take any of the `earlier_combos`, from the items before.
        """
        start = self._position
        terms = [] if self._peek() == "!" else self._intersection(depth)
        end_of_terms = self._position
        excluded = self._exclusions(depth, follows_term=bool(terms))
        if terms and not earlier_combos.isdisjoint(excluded):
            earlier = self._text(range_start, start)
            own = self._text(start, end_of_terms)
            exclusion = self._text(end_of_terms, self._position)
            raise self._error(
                "'!' could take from one term or from all before it; expected"
                f" {earlier}({own}{exclusion}) or ({earlier}{own}){exclusion}"
            )
        return _Item(terms, excluded)

    def _exclusions(self, depth: int, follows_term: bool) -> set[Combo]:
        """Reads each `!` and what follows it, and returns the combos that they take away.

        `follows_term` is true for `22+!AA`, where a `!` takes one operand. It is false for
        `22+, !A*&K*`, where a `!` starts its item and may take an intersection.
        """
        excluded: set[Combo] = set()
        while self._peek() == "!":
            sign = self._take()
            terms = self._operand(depth) if follows_term else self._intersection(depth)
            if self._peek() == "&":
                raise sign.error("is followed by '&'; expected (A!K)&Q or A!(K&Q)")
            # A combo can't be partly taken away. In `[75]22+!AA[/75]` the weight isn't AA's own.
            has_weight = any(term.written_weight is not None for term in terms)
            if has_weight and not self._weights.group_weight_of(sign):
                raise sign.error("has a weight after it; expected none")
            for term in terms:
                excluded.update(term.combos)
        return excluded

    def _intersection(self, depth: int) -> list[WeightedTerm]:
        """Reads operands joined by `&`, and returns the combos that are in all of them."""
        start = self._position
        terms = self._operand(depth)
        while self._peek() == "&":
            self._take()
            left = weight_by_combo(terms)
            right_terms = self._operand(depth)
            right = weight_by_combo(right_terms)
            # Only one operand may have a weight other than 1, unless both have the same weight, as
            # they do under a single `[75]`. So the smaller weight is the one that was written.
            in_both = {combo: min(left[combo], right[combo]) for combo in left if combo in right}
            if any(len({left[combo], right[combo]} - {1}) > 1 for combo in in_both):
                raise self._error("'&' joins two weights; expected one, after parentheses")
            terms = self._merge_terms(start, in_both, terms + right_terms)
        return terms

    def _operand(self, depth: int) -> list[WeightedTerm]:
        """Reads a term or a range in parentheses, with any weight that covers or follows it."""
        start = self._position
        token = self._take()
        if token.text == "(":
            inner_terms = self._rest_of_parentheses(token, depth)
            terms = self._merge_terms(start, weight_by_combo(inner_terms), inner_terms)
        else:
            terms = [self._term(token)]

        if group_weight := self._weights.group_weight_of(token):
            terms = _with_weight(terms, group_weight)
        if self._peek() in (":", "@"):
            text = self._text(start, self._position)
            sign = self._take()
            number = self._take()
            weight = self._weights.weight_after(text, sign.text, number)
            terms = _with_weight(terms, WrittenWeight(number, weight))
        return terms

    def _rest_of_parentheses(self, opener: Token, depth: int) -> list[WeightedTerm]:
        """Reads the range and the `)` that follow an `opener`, which is already consumed."""
        if depth == _MAX_DEPTH:
            raise opener.error(f"is too deep; expected at most {_MAX_DEPTH} within each other")
        terms = self._range(depth + 1)
        if not self._peek():
            raise opener.error("is not closed; expected ')' after its terms")
        self._take()
        return terms

    def _term(self, token: Token) -> WeightedTerm:
        """Expands a token that is already consumed to its combos, and keeps any note about it."""
        text = self._spelling_as_term(token)
        try:
            combos, note = term_of(self._game, text, self._size)
        except InputError as error:
            raise token.line.error(error) from None
        self._count_combos(len(combos))
        if note:
            self.notes[note] = None

        term = WeightedTerm(token.text, combos)
        if self._first_term is None:
            self._first_term = term
        width = len(self._first_term.combos[0])
        if len(combos[0]) != width:  # As in `A23, A2` in razz.
            expected = f"{counted(width, 'card')}, as in {quoted(self._first_term.text)}"
            raise token.error(f"has {len(combos[0])}; expected {expected}")
        return term

    def _spelling_as_term(self, token: Token) -> str:
        """Returns the token as `term_of` needs it: `random` as stars, and `A♠K♠` as `AsKs`."""
        game = self._game
        if token.kind == RANDOM:  # It needs as many cards as the range's other terms have.
            if not self._first_term and is_term(game, token.text):  # `xxxx` is four, even in stud.
                return token.text
            width = len(self._first_term.combos[0]) if self._first_term else self._size
            return ANY * width
        if token.kind == CARDS and all_known(token.cards):
            count = len(token.cards)
            fits_a_seat = count == 2 if game.takes_pairs else count <= max(game.hole)
            if fits_a_seat:
                return game.deck.word(token.cards)
        if token.is_term:
            return token.text
        # A lone rank counts as a term only within a range, such as `A!KK` in Omaha.
        if not game.takes_pairs and token.text.upper() in (*game.deck.ranks.upper(), "10"):
            return token.text
        raise _not_a_term_error(game, token, self._peek())

    def _merge_terms(
        self, start: int, weights: dict[Combo, float], sources: list[WeightedTerm]
    ) -> list[WeightedTerm]:
        """Regroups the combos of parentheses or of an intersection: one term for each weight.

        The new terms are named by the text from `start` to here. `sources` are the terms that the
        combos came from. If none of those had a written weight, the new terms have none either, so
        that they can still be given one: `(AK,AQ):0.5`.
        """
        self._count_combos(len(weights))
        text = self._text(start, self._position)
        is_weighted = any(term.written_weight is not None for term in sources)
        combos_by_weight: dict[float, list[Combo]] = defaultdict(list)
        for combo, weight in weights.items():
            combos_by_weight[weight].append(combo)
        return [
            WeightedTerm(text, combos, weight if is_weighted else None)
            for weight, combos in combos_by_weight.items()
        ]

    def _count_combos(self, count: int) -> None:
        """Adds to the combos handled so far, and refuses a range that would take too long."""
        self._combo_count += count
        if self._combo_count > MAX_COMBOS_IN_TERMS:
            raise self._error(too_wide_error())

    def _peek(self) -> str:
        """Returns the next token's text without consuming it, or "" at the end."""
        return self._tokens[self._position].text if self._position < len(self._tokens) else ""

    def _take(self) -> Token:
        """Consumes the next token, or refuses a range that ends too soon, as `AA&` does."""
        if not self._peek():
            raise self._tokens[-1].error("has no term after it; expected one")
        self._position += 1
        return self._tokens[self._position - 1]

    def _text(self, start: int, end: int) -> str:
        """Returns the text of these tokens for a message, or of the last few if there are many."""
        start = max(start, end - _MOST_TOKENS_QUOTED)
        return text_of(self._tokens[start:end]).replace("\n", ",")

    def _error(self, problem: object) -> InputError:
        """Returns an error on the line of the last token that was consumed."""
        return self._tokens[self._position - 1].line.error(problem)


def _apply_exclusions(items: list[_Item]) -> list[WeightedTerm]:
    """Returns the items' terms, each less the combos that its own item or a later one excludes."""
    terms = []
    excluded: set[Combo] = set()
    for item in reversed(items):
        excluded |= item.excluded
        for term in reversed(item.terms):
            if not excluded:
                terms.append(term)
            elif combos := [combo for combo in term.combos if combo not in excluded]:
                terms.append(term._replace(combos=combos))
    return terms[::-1]


def _with_weight(terms: list[WeightedTerm], weight: WrittenWeight) -> list[WeightedTerm]:
    """Gives the terms a weight. Refuses `(AA:0.5,KK):0.8`, which could multiply or replace."""
    if any(term.written_weight not in (None, weight.value) for term in terms):
        raise weight.token.error("is a second weight for some hands; expected one")
    return [term._replace(written_weight=weight.value) for term in terms]


def _check_space(game: Game, before: Token, after: Token, follows_weight: bool) -> None:
    """Refuses two items with only a space between, if they could mean something else together.

    `before` ends one item, and `after` starts the next. `follows_weight` says that `before` is a
    weight, as in `AA:0.5 KK`, which shows more surely that its item is over.
    """
    both = quoted(text_of([before, after]))
    if _could_be_term_and_weight(before, after, follows_weight):
        raise after.line.error(
            f"{both} could be a weight or an amount; expected a weight as in {WEIGHT_SPELLINGS},"
            " or a comma between two terms"
        )
    if not game.takes_pairs and re.fullmatch("(?i).x .x", f"{before.text} {after.text}"):
        raise after.line.error(
            f"{both} could be two cards of any suit, or two terms; expected ranks alone for cards,"
            f" as in {before.text[0]}{after.text[0]}, or a comma between two terms"
        )
    if not follows_weight and _could_be_one_hand_or_two_seats(game, before, after):
        raise after.line.error(
            f"{both} could be one hand, two seats or a range; expected ';' between seats, or"
            " commas in a range"
        )


def _could_be_term_and_weight(before: Token, after: Token, follows_weight: bool) -> bool:
    """Whether one of two neighbours could be the other's weight, or a count of its combos."""
    if "%" in after.text or after.text == "(":  # `AQs 50%` or `AQs (4)`
        return True
    if before.text[-1] == "%" and not follows_weight:  # `50% AQs`
        return True
    # `AQs 75` is doubtful. `AQs 77` is surely a pair, and `76 75` two terms.
    return after.kind == NUMBER and len(set(after.text)) > 1 and before.kind != NUMBER


def _could_be_one_hand_or_two_seats(game: Game, before: Token, after: Token) -> bool:
    """Whether two neighbours could be one hand or two players, rather than two terms of a range."""
    if after.kind in (SIGN, QUALIFIER):  # A word such as `suited` has its own error later.
        return False
    kinds = {before.kind, after.kind}
    if RANDOM in kinds or before.text == ")":  # `AA random` or `(AA,KK) QQ`
        return True
    if before.text[0] == ANY and after.text[-1] == ANY:  # Perhaps emphasis: `*A K*`
        return True
    # `AsKs QdQc` is doubtful, and so is `AsKs QQ` in Omaha. In hold'em that is two terms.
    return CARDS in kinds and not (TERM in kinds and game.takes_pairs)


def _not_a_term_error(game: Game, token: Token, following: str) -> InputError:
    """Returns the error for a token where a term should be. `following` is the next one's text."""
    is_percent = re.fullmatch(f"{DECIMAL} ?%", following)
    if re.fullmatch("(?i)bottom|worst", token.text) and is_percent:
        # `bottom 10%` must be written as `90%-100%`.
        worst = f"{100 - float(following[:-1]):g}%-100%"
        return token.error(f"isn't read; expected {worst} for those, or {following} for the best")
    if token.kind == QUALIFIER:
        return token.error(
            f"isn't read; expected only terms, each {describe_terms(game)}, and ! to take away"
        )
    if token.kind == NUMBER:
        return token.error(
            f"is not a term, and could be a weight; expected one as in {WEIGHT_SPELLINGS}"
        )
    return token.error(f"is not a term of a range; expected {describe_terms(game)}")
