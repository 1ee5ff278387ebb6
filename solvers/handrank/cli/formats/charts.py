"""Bars and grids, drawn in text."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement

from handrank.cli.terminal import CYAN, styled
from handrank.rules.game import Game
from handrank.rules.layouts import Range

_BAR_WIDTH = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"


def bars(shares: Mapping[str, float]) -> Iterator[str]:
    """Yields a labelled bar for each share above zero."""
    width = max(map(len, shares))
    for name, share in shares.items():
        if share > 1e-12:
            yield f"  {name:<{width}}  {share:7.2%}  {bar(share, _BAR_WIDTH)}"


def bar(share: float, width: int) -> str:
    """Returns a bar of `share` times `width` columns. Any share above zero is visible."""
    whole, eighths = divmod(max(round(share * width * 8), 1), 8)
    return styled(("█" * whole + _EIGHTHS[eighths]).rstrip(), CYAN) if share else ""


def grid(game: Game, hands: Range) -> Iterator[str]:
    """Yields a range as a grid, suited hands above the pairs. A star marks a hand held in part."""
    deck, weights, held = game.deck, hands.weights, defaultdict[str, list[float]](list)
    ranks = sorted(deck.ranks, key=deck.rank_code.__getitem__, reverse=True)
    for cards in filter(deck.ways, combinations_with_replacement(reversed(deck.copies), 2)):
        labels, suited = deck.labels_of(cards), len(set(deck.suits_of(cards))) == 1
        name = labels + ("" if labels[0] == labels[1] else "s" if suited else "o")
        held[name].append(weights.get(cards, 0))
    for row, a in enumerate(ranks):
        names = (
            [b + a + "o" for b in ranks[:row]] + [a + a] + [a + b + "s" for b in ranks[row + 1 :]]
        )
        cells = (name + "*" * (min(held[name]) < 1) if any(held[name]) else "." for name in names)
        yield "  " + "".join(f"{cell:<5}" for cell in cells).rstrip()
