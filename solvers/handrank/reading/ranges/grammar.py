"""A whole range, read by recursive descent.

range  = item ("," item)*              Spaces, brackets and quotes part items too.
item   = "!" both | both ("!" single)*
both   = single ("&" single)*
single = (term | "(" range ")") [(":" | "@") weight]
"""

import re
from collections.abc import Sequence

from more_itertools import map_reduce

from handrank.deals import Combination, Range, all_known
from handrank.errors import InputError, counted, quoted
from handrank.reading.lines.tokens import QUOTES, Token, text_of
from handrank.reading.lines.words import CARDS, DECIMAL, NUMBER, QUALIFIER, RANDOM, SIGN, TERM
from handrank.reading.ranges.weights import WeightReader
from handrank.reading.terms.any_term import examples, is_term, size_of, term_of
from handrank.reading.terms.weights import SPELLINGS, Weighted, weights_of, widest_first
from handrank.reading.terms.wide_terms import ANY, MOST_HANDS, too_many_hands
from handrank.rules.game import Game

_COMMAS, _BRACKETS = set(",;|\t\n"), {*"[]{}", *QUOTES}
_SUITINGS = {"suited": "s", "offsuit": "o", "offsuited": "o", "unsuited": "o", "off": "o"}
_DEEPEST = 30


def read_range(game: Game, tokens: list[Token], size: int) -> Range:
    """Uses every token, or refuses one. `size` is how many cards the seat has."""
    parser = _Parser(game, _joined(game, tokens), size)
    terms = tuple((tuple(it.hands), it.share) for it in parser.whole())
    text = text_of(tokens).replace("\n", ",").strip(' \t,;|"')
    return Range(text, terms, tuple(parser.notes))


def least_size(game: Game, tokens: Sequence[Token]) -> int:
    """Returns how many cards a range's terms name, if that is more than a seat is dealt."""
    sizes = (len(it.cards) or (it.is_term and size_of(game, it.text)) for it in tokens)
    return game.dealt_size if game.takes_pairs else max([game.dealt_size, *sizes])


def _joined(game: Game, tokens: list[Token]) -> list[Token]:
    """Makes one term of `QQ - TT`, `suited AK` or `top 10%`, and drops brackets and quotes."""
    found: list[Token] = []
    for token in tokens:
        count = 2 if len(found) > 1 and found[-1].text == "-" else 1
        if found and (text := _as_one_word(found[-count:], token)) and is_term(game, text):
            found[-count:] = [found[-count].made(TERM, text)]
        elif token.text not in _BRACKETS:
            found.append(token)
    return found


def _as_one_word(before: list[Token], token: Token) -> str:
    first, last = before[0].text, token.text
    if len(before) == 2:
        return f"{first}-{last}"
    for word, term in (first, last), (last, first):
        if suiting := _SUITINGS.get(word.lower()):
            return re.sub(r"(?=\+?$)", suiting, term, count=1)
    return last if first.lower() in ("top", "best") and last.endswith("%") else ""


class _Parser:
    def __init__(self, game: Game, tokens: list[Token], size: int) -> None:
        self._game, self._size, self._weights = game, size, WeightReader(game)
        self._tokens, self._at = self._weights.without_tags(tokens), 0
        self._first: Weighted | None = None
        self._hands = 0
        self.notes: dict[str, None] = {}

    def whole(self) -> list[Weighted]:
        terms = self._range(0)
        if self._peek():
            raise self._take().error("closes nothing; expected '(' before it")
        self._weights.refuse_fractions()
        if not (terms and (all(it.share for it in terms) or any(weights_of(terms).values()))):
            why = "every weight is 0" if terms else "it leaves no hands"
            raise self._error(f"{why}; expected a range with a hand in it")
        return terms

    def _range(self, depth: int) -> list[Weighted]:
        """Each of `items` has the terms that it adds, and the hands that it takes away."""
        items: list[tuple[list[Weighted], set[Combination]]] = []
        first, held = self._at, set[Combination]()
        while self._has_item(first):
            start = self._at
            if self._peek() == "!" and not items:
                example = f"{ANY * self._size}!AA"
                raise self._take().error(f"has nothing before it; expected terms, as in {example}")
            added = [] if self._peek() == "!" else self._both(depth)
            end, taken = self._at, self._taken(depth, is_joined=bool(added))
            if added and not held.isdisjoint(taken):
                others, own = self._text(first, start), self._text(start, end)
                away = self._text(end, self._at)
                raise self._error(
                    "'!' could take from one term or from all before it; expected"
                    f" {others}({own}{away}) or ({others}{own}){away}"
                )
            held.update(*(term.hands for term in added))
            held -= taken
            items.append((added, taken))
        terms, gone = list[Weighted](), set[Combination]()
        for added, taken in reversed(items):
            gone |= taken
            for term in reversed(added):
                if hands := [it for it in term.hands if it not in gone] if gone else term.hands:
                    terms.append(term._replace(hands=hands))
        try:
            return widest_first(terms[::-1])
        except InputError as error:
            raise self._error(error) from None

    def _has_item(self, first: int) -> bool:
        """Passes over commas. A space will do for one, unless it could mean something else."""
        start = self._at
        while self._peek() in _COMMAS:
            self._at += 1
        if self._peek() in ("", ")"):
            return False
        if first < start == self._at:
            is_weighted = start > 1 and self._tokens[start - 2].text in ":@"
            _check_space(self._game, self._tokens[start - 1], self._tokens[start], is_weighted)
        return True

    def _taken(self, depth: int, is_joined: bool) -> set[Combination]:
        taken = set[Combination]()
        while self._peek() == "!":
            sign, terms = self._take(), self._single(depth) if is_joined else self._both(depth)
            if self._peek() == "&":
                raise sign.error("is followed by '&'; expected (A!K)&Q or A!(K&Q)")
            if (
                any(term.weight is not None for term in terms)
                and id(sign) not in self._weights.tags
            ):
                raise sign.error("has a weight after it; expected none")
            taken.update(*(term.hands for term in terms))
        return taken

    def _both(self, depth: int) -> list[Weighted]:
        start, terms = self._at, self._single(depth)
        while self._peek() == "&":
            self._take()
            ours, theirs = weights_of(terms), weights_of(others := self._single(depth))
            # The same weight on both sides, as under one `[75]`, counts once.
            common = {it: min(weight, theirs[it]) for it, weight in ours.items() if it in theirs}
            if any(len({ours[it], theirs[it]} - {1}) > 1 for it in common):
                raise self._error("'&' joins two weights; expected one, after parentheses")
            terms = self._as_terms(start, common, terms + others)
        return terms

    def _single(self, depth: int) -> list[Weighted]:
        start, token = self._at, self._take()
        if token.text != "(":
            terms = [self._term(token)]
        elif depth == _DEEPEST:
            raise token.error(f"is too deep; expected at most {_DEEPEST} within each other")
        else:
            inner = self._range(depth + 1)
            if not self._peek():
                raise token.error("is not closed; expected ')' after its terms")
            self._take()
            terms = self._as_terms(start, weights_of(inner), inner)
        if tag := self._weights.tags.get(id(token)):
            terms = _with_weight(terms, *tag)
        if self._peek() not in (":", "@"):
            return terms
        before, sign, number = self._text(start, self._at), self._take(), self._take()
        return _with_weight(terms, number, self._weights.after(before, sign.text, number))

    def _term(self, token: Token) -> Weighted:
        game, text, count = self._game, token.text, len(token.cards)
        is_rank = text.upper() in (*game.deck.ranks.upper(), "10")
        fits = count == 2 if game.takes_pairs else count <= max(game.hole)
        if token.kind == RANDOM:
            text = ANY * (len(self._first.hands[0]) if self._first else self._size)
        elif token.kind == CARDS and all_known(token.cards) and fits:
            text = game.deck.word(token.cards)
        elif not token.is_term and (game.takes_pairs or not is_rank):
            raise _no_term(game, token, self._peek())
        try:
            hands, note = term_of(game, text, self._size)
        except InputError as error:
            raise token.line.error(error) from None
        self._count(len(hands))
        if note:
            self.notes[note] = None
        self._first = self._first or Weighted(token.text, hands)
        if len(hands[0]) != (width := len(self._first.hands[0])):
            expected = f"{counted(width, 'card')}, as in {quoted(self._first.text)}"
            raise token.error(f"has {len(hands[0])}; expected {expected}")
        return Weighted(token.text, hands)

    def _as_terms(
        self, start: int, weights: dict[Combination, float], parts: list[Weighted]
    ) -> list[Weighted]:
        """Returns a term for each weight, of hands that came from `parts`."""
        self._count(len(weights))
        text, is_plain = self._text(start, self._at), all(it.weight is None for it in parts)
        by_weight = map_reduce(weights, weights.__getitem__).items()
        return [Weighted(text, hands, None if is_plain else weight) for weight, hands in by_weight]

    def _count(self, hands: int) -> None:
        self._hands += hands
        if self._hands > MOST_HANDS:
            raise self._error(too_many_hands())

    def _peek(self) -> str:
        return self._tokens[self._at].text if self._at < len(self._tokens) else ""

    def _take(self) -> Token:
        if not self._peek():
            raise self._tokens[-1].error("has no term after it; expected one")
        self._at += 1
        return self._tokens[self._at - 1]

    def _text(self, start: int, end: int) -> str:
        return text_of(self._tokens[max(start, end - 40) : end]).replace("\n", ",")

    def _error(self, problem: object) -> InputError:
        return self._tokens[self._at - 1].line.error(problem)


def _with_weight(terms: list[Weighted], token: Token, weight: float) -> list[Weighted]:
    if any(term.weight not in (None, weight) for term in terms):
        raise token.error("is a second weight for some hands; expected one")
    return [term._replace(weight=weight) for term in terms]


def _check_space(game: Game, before: Token, token: Token, is_weighted: bool) -> None:
    """Refuses two items with only a space between, if they could mean something else together."""
    pair, kinds = quoted(text_of([before, token])), {before.kind, token.kind}
    is_odd_number = token.kind == NUMBER and len(set(token.text)) > 1 and before.kind != NUMBER
    is_share = before.text[-1] == "%" and not is_weighted
    if is_odd_number or is_share or "%" in token.text or token.text == "(":
        raise token.line.error(
            f"{pair} could be a weight or an amount; expected a weight as in {SPELLINGS}, or a"
            " comma between two terms"
        )
    is_loose = CARDS in kinds and (TERM not in kinds or not game.takes_pairs)
    is_joined = is_loose or RANDOM in kinds or before.text[0] == token.text[-1] == ANY
    if (
        (is_joined or before.text == ")")
        and not is_weighted
        and token.kind not in (SIGN, QUALIFIER)
    ):
        raise token.line.error(
            f"{pair} could be one hand, two seats or a range; expected ';' between seats, or"
            " commas in a range"
        )


def _no_term(game: Game, token: Token, following: str) -> InputError:
    if re.fullmatch("(?i)bottom|worst", token.text) and re.fullmatch(f"{DECIMAL} ?%", following):
        rest = f"{100 - float(following[:-1]):g}%-100%"
        return token.error(f"isn't read; expected {rest} for those, or {following} for the best")
    if token.kind == QUALIFIER:
        return token.error(
            f"isn't read; expected only terms, each {examples(game)}, and ! to take away"
        )
    if token.kind == NUMBER:
        return token.error(f"is not a term, and could be a weight; expected one as in {SPELLINGS}")
    return token.error(f"is not a term of a range; expected {examples(game)}")
