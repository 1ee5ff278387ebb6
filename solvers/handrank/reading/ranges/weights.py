"""The spellings of a weight: `AQs:0.75`, `AQs@75`, `[75]AQs[/75]`, and Equilab's `75:AQs`."""

import re

from handrank.errors import quoted
from handrank.reading.lines.tokens import TAG_TEXT, Token, text_of
from handrank.reading.lines.words import CARDS, DECIMAL, NUMBER, SIGN, TAG
from handrank.reading.terms.weights import MOST_WEIGHT, SPELLINGS, as_weight
from handrank.reading.terms.wide_terms import ANY
from handrank.rules.game import Game


class WeightReader:
    """Reads the weights of one range."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._percents: list[tuple[float, Token]] = []
        """Those that have no `%`."""
        self.tags: dict[int, tuple[Token, float]] = {}
        """For the `id` of each token under a `[75]` or a `75:`, that mark and its weight."""

    def without_tags(self, tokens: list[Token]) -> list[Token]:
        """Fills in `tags`, and returns the tokens with commas in their place."""
        tokens, tag = tokens.copy(), None
        for index, token in enumerate(tokens):
            if token.kind == TAG:
                tag = self._after_bracket(token, tag)
                tokens[index] = token.made(SIGN, ",")
            elif self._is_equilabs(tokens, index, bool(tag)):
                tag = token, self._percent(token, token.text)
                tokens[index : index + 2] = [token.made(SIGN, ",")] * 2
            elif tag:
                self.tags[id(token)] = tag
        if tag and tag[0].kind == TAG:
            raise tag[0].error(
                f"starts a weight that is not closed; expected [/{tag[0].text[1:]} after its terms"
            )
        if re.search(r":0,[0-9]+\b(?![:+-])", text := text_of(tokens)) and "." not in text:
            raise tokens[0].line.error("':0,' could start a weight; expected a point, as in 0.5")
        return tokens

    def after(self, term: str, sign: str, token: Token) -> float:
        """Returns the weight that follows a term and a `:` or `@`."""
        text = token.text.replace(" ", "")
        spelt, both = quoted(term + sign + text), f"{term}&{text} for the hands in both"
        if not re.fullmatch(f"{DECIMAL}%?", text):
            others = f"{both}, a name that is no term, or " if token.is_term else ""
            raise token.line.error(f"{spelt} has no weight; expected {others}one as in {SPELLINGS}")
        if sign == ":" and text[-1] == "%" and (ANY in term or not self._game.takes_pairs):
            raise token.line.error(
                f"{spelt} has two meanings; expected {term}@{text[:-1]} for a weight, or {both}"
            )
        if sign == "@" or text[-1] == "%":
            return self._percent(token, text)
        if float(text) > MOST_WEIGHT:
            raise token.line.error(
                f"the weight of {spelt} is out of range; expected 0 to 1 after ':', or a percentage"
                f" as in {term}@{text[:20]}"
            )
        return as_weight(text)

    def refuse_fractions(self) -> None:
        """If no percentage is above 1, they could all be fractions."""
        if all(value <= 1 for value, _ in self._percents):
            for value, token in self._percents:
                if 0 < value < 1:
                    raise token.error(
                        f"could be a fraction or a percentage; expected {value}% for so little, or"
                        f" else {value * 100:g}%"
                    )

    def _is_equilabs(self, tokens: list[Token], index: int, follows_one: bool) -> bool:
        """`24:A4o` is a weight and a term. In `24:0.5`, they are the other way round."""
        token, colon, term, *_ = tokens[index : index + 3] * 3
        if token.kind != NUMBER or colon.text != ":" or term.text[-1] == "%" or term is token:
            return False
        is_unclear = not self._game.takes_pairs or (term.kind == NUMBER and not follows_one)
        if not (term.is_term or term.kind == CARDS) or (token.is_term and is_unclear):
            return False
        if term.gap and tokens[-1].text != "\n":  # A range's own file has no names.
            raise token.error(
                "could be a weight or a name; expected no space after a weight's colon, as in"
                f" {token.text}:{term.text}, or a name that is no number"
            )
        return True

    def _after_bracket(
        self, token: Token, tag: tuple[Token, float] | None
    ) -> tuple[Token, float] | None:
        is_end, number, sign = re.findall(TAG_TEXT, token.text)[0]
        weight = self._percent(token, number + sign)
        if tag and not (is_end and weight == tag[1]):
            raise token.error(f"is inside the weight {quoted(tag[0].text)}; expected its end first")
        if is_end and not tag:
            raise token.error("ends a weight; expected its start before the terms")
        return None if is_end else (token, weight)

    def _percent(self, token: Token, text: str) -> float:
        is_number = re.fullmatch(f"{DECIMAL}%?", text)
        if not is_number or (value := float(text.rstrip("%"))) > 100 * MOST_WEIGHT:
            raise token.error("is a weight that is out of range; expected a percentage up to 100")
        if text[-1] != "%":
            self._percents.append((value, token))
        return as_weight(text.rstrip("%"), 100)
