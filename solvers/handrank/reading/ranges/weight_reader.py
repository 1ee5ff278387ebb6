"""This module reads the weights in a range, in the spellings of the tools that write them.

    AQs:0.75  AQs:75%  AQs@75    a weight after its term
    [75]AQs,KK[/75]              GTO+: a percentage for the terms between the tags
    75:AQs,KK                    Equilab: a percentage for the terms up to the next such number

The last two are *group weights*. They don't nest as parentheses do, so they are taken out of the
tokens before the range is parsed, and are remembered for each token that they cover.

A *term* is one word of a range, such as `AQs`. A game that `takes_pairs` has terms for two cards,
as hold'em does. A token's `gap` is the spaces before it.
"""

import re
from typing import NamedTuple

from handrank.errors import quoted
from handrank.reading.lines.tokens import WEIGHT_TAG, Token, text_of
from handrank.reading.lines.words import CARDS, DECIMAL, NUMBER, SIGN, TAG
from handrank.reading.terms.weights import MAX_WEIGHT, WEIGHT_SPELLINGS, read_weight
from handrank.reading.terms.wide_terms import ANY
from handrank.rules.game import Game

_NUMBER_OR_PERCENT = f"{DECIMAL}%?"


class WrittenWeight(NamedTuple):
    """A weight from 0 to 1, and the token that gave it."""

    token: Token
    value: float


class WeightReader:
    """Reads the weights of one range."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._group_weight_by_id: dict[int, WrittenWeight] = {}
        """The keys are the `id` of each token covered, since two tokens may be equal."""
        self._bare_percents: list[tuple[float, Token]] = []
        """The percentages that were written without `%`, as in `AQs@75`, each with its token."""

    def take_out_group_weights(self, tokens: list[Token]) -> list[Token]:
        """Returns the tokens with commas in place of each `[75]`, `[/75]` and `75:`.

        Afterwards, `group_weight_of` gives the weight that covered a token.
        """
        tokens = tokens.copy()
        group: WrittenWeight | None = None
        for index, token in enumerate(tokens):
            if token.kind == TAG:
                group = self._group_after_tag(token, group)
                tokens[index] = token.with_kind(SIGN, ",")
            elif self._starts_equilab_group(tokens, index, is_in_group=bool(group)):
                group = WrittenWeight(token, self._read_percent(token, token.text))
                tokens[index] = token.with_kind(SIGN, ",")
                tokens[index + 1] = token.with_kind(SIGN, ",")  # This was the colon.
            elif group:
                self._group_weight_by_id[id(token)] = group
        if group and group.token.kind == TAG:  # Only Equilab's weights may run to the end.
            closing_tag = "[/" + group.token.text[1:]
            raise group.token.error(
                f"starts a weight that is not closed; expected {closing_tag} after its terms"
            )
        _refuse_decimal_comma(tokens)
        return tokens

    def group_weight_of(self, token: Token) -> WrittenWeight | None:
        """Returns the `[75]` or `75:` that covers a token, or None if there is none."""
        return self._group_weight_by_id.get(id(token))

    def weight_after(self, term: str, sign: str, token: Token) -> float:
        """Returns the weight in the `token` that follows a `term` and a `sign`, `:` or `@`.

        A number is a percentage after `@` or before `%`, and is otherwise a fraction of 1.
        """
        text = token.text.replace(" ", "")
        written = quoted(term + sign + text)
        intersection = f"{term}&{text} for the hands in both"
        if not re.fullmatch(_NUMBER_OR_PERCENT, text):
            # `AK:QQ` may be another tool's intersection, or a player called AK.
            others = f"{intersection}, a name that is no term, or " if token.is_term else ""
            raise token.line.error(
                f"{written} has no weight; expected {others}one as in {WEIGHT_SPELLINGS}"
            )

        has_percent_sign = text[-1] == "%"
        # In ProPokerTools, whose terms have stars, `A*:15%` is the aces among the best 15%.
        could_be_intersection = ANY in term or not self._game.takes_pairs
        if sign == ":" and has_percent_sign and could_be_intersection:
            raise token.line.error(
                f"{written} has two meanings; expected {term}@{text[:-1]} for a weight, or"
                f" {intersection}"
            )
        if sign == "@" or has_percent_sign:
            return self._read_percent(token, text)
        if float(text) > MAX_WEIGHT:
            raise token.line.error(
                f"the weight of {written} is out of range; expected 0 to 1 after ':', or a"
                f" percentage as in {term}@{text[:20]}"
            )
        return read_weight(text)

    def refuse_fractions_as_percents(self) -> None:
        """Refuses `AQs@0.5`, whose writer probably meant a half, and not half of one percent.

        It is allowed if another weight, such as `KK@75`, shows that the writer means percentages.
        So this must be called after all the range's weights have been read.
        """
        if any(percent > 1 for percent, _ in self._bare_percents):
            return
        for percent, token in self._bare_percents:
            if 0 < percent < 1:
                raise token.error(
                    f"could be a fraction or a percentage; expected {percent}% for so little, or"
                    f" else {percent * 100:g}%"
                )

    def _group_after_tag(self, tag: Token, group: WrittenWeight | None) -> WrittenWeight | None:
        """Returns the weight that `[75]` opens, or None for a `[/75]` that closes the `group`.

        `group` is the weight that is open before the tag, if any. Any other tag is refused.
        """
        slash, number, percent_sign = re.findall(WEIGHT_TAG, tag.text)[0]
        weight = self._read_percent(tag, number + percent_sign)
        if group is None:
            if slash:
                raise tag.error("ends a weight; expected its start before the terms")
            return WrittenWeight(tag, weight)
        if slash and weight == group.value:
            return None
        raise tag.error(f"is inside the weight {quoted(group.token.text)}; expected its end first")

    def _starts_equilab_group(self, tokens: list[Token], index: int, is_in_group: bool) -> bool:
        """Whether the token at `index` is a percentage before a colon and a term: `24:A4o`.

        The number could also be a term before its own weight, as four-deuce is in `24:0.5`.
        """
        number = tokens[index]
        if number.kind != NUMBER or index + 2 >= len(tokens):
            return False
        colon, term = tokens[index + 1 : index + 3]
        is_hand = term.is_term or term.kind == CARDS
        is_percent = term.text[-1] == "%"  # In `99:50%` it is the weight of the nines.
        if colon.text != ":" or not is_hand or is_percent:
            return False

        # Equilab writes only hold'em. In `55:99` both numbers could be terms. The first is taken
        # for a weight only if an earlier group weight is still open, which shows the style.
        is_like_equilab = self._game.takes_pairs and (term.kind != NUMBER or is_in_group)
        if number.is_term and not is_like_equilab:
            return False
        # `24: A4o` could be a player called 24, except in a range's own file, which has no names.
        is_from_range_file = tokens[-1].text == "\n"  # Only such a file has newline tokens.
        if term.gap and not is_from_range_file:
            raise number.error(
                "could be a weight or a name; expected no space after a weight's colon, as in"
                f" {number.text}:{term.text}, or a name that is no number"
            )
        return True

    def _read_percent(self, token: Token, text: str) -> float:
        """Returns the weight of a percentage, `75` or `75%`. An error blames the `token`.

        A number without its `%` is remembered, for `refuse_fractions_as_percents`.
        """
        number = text.rstrip("%")
        if not re.fullmatch(_NUMBER_OR_PERCENT, text) or float(number) > 100 * MAX_WEIGHT:
            raise token.error("is a weight that is out of range; expected a percentage up to 100")
        if text[-1] != "%":
            self._bare_percents.append((float(number), token))
        return read_weight(number, out_of=100)


def _refuse_decimal_comma(tokens: list[Token]) -> None:
    """Refuses `AQs:0,75`, which would silently be AQs with no weight, and the term seven-five.

    It is allowed if the number goes on as a term does (`AQs:0,77+`), or if the range has a decimal
    point elsewhere.
    """
    text = text_of(tokens)
    if re.search(r":0,[0-9]+\b(?![:+-])", text) and "." not in text:
        raise tokens[0].line.error("':0,' could start a weight; expected a point, as in 0.5")
