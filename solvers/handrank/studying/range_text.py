"""Writing a range in few terms. A term may have hands that the cards already out make impossible.

It takes the term that covers most hands for its length, again and again. So the text is short,
though a shorter one may exist.
"""

from collections.abc import Iterator, Mapping

from more_itertools import constrained_batches, map_reduce

from handrank.cards.deck import Cards
from handrank.deals import Combination
from handrank.reading.source import MAX_LINE_LENGTH
from handrank.rules.game import Game
from handrank.studying.pair_text import pair_terms
from handrank.studying.wide_text import wide_terms

_LONGEST_LINE = MAX_LINE_LENGTH - 1000
"""The most characters to write on one line. It leaves room for a name before the range."""


def range_text(game: Game, weights: Mapping[Combination, float], gone: Cards) -> str:
    """It has several lines only if one would be too long to read back."""
    by_weight = map_reduce(weights, weights.__getitem__)
    write = pair_terms if game.takes_pairs else wide_terms
    groups = write(game, [set(by_weight[it]) for it in sorted(by_weight, reverse=True)], gone)
    terms = [
        term
        for weight, group in zip(sorted(by_weight, reverse=True), groups, strict=True)
        for term in _weighted(group, weight)
    ]
    text = ",".join(terms)
    if len(text) <= _LONGEST_LINE:
        return text
    # The parentheses keep the lines together: no line can be taken for a seat by itself.
    lines = constrained_batches(f"({text})".split(","), _LONGEST_LINE // 2)
    return "\n".join(map(",".join, lines))


def _weighted(terms: list[str], weight: float) -> Iterator[str]:
    if weight == 1:
        yield from terms
    elif len(terms) == 1 and set(terms[0]).isdisjoint("!&,"):
        yield f"{terms[0]}:{weight}"
    else:
        yield f"({','.join(terms)}):{weight}"
