"""Bars and grids, drawn in text."""

from collections.abc import Iterator, Mapping

from handrank.cards.classes import pairs_by_class
from handrank.cards.deck import Deck
from handrank.cli.terminal import BLACK, CYAN, WIDTH, printable, styled, unstyled, wrapped
from handrank.rules.layouts import Range

_BAR_WIDTH, _LONGEST_LABEL = 40, 28
_EIGHTHS = " ▏▎▍▌▋▊▉"
_RED_TO_GREEN = 203, 209, 215, 221, 227, 191, 155, 119, 77
"""Among a terminal's 256 colours."""


def bars(shares: Mapping[str, float]) -> Iterator[str]:
    """Yields a labelled bar for each share above zero."""
    width = max(map(len, shares))
    for name, share in shares.items():
        if share > 1e-12:
            yield f"  {printable(name):<{width}}  {share:7.2%}  {bar(share, _BAR_WIDTH)}"


def bar(share: float, width: int) -> str:
    """Returns a bar of `share` times `width` columns. Any share above zero is visible."""
    whole, eighths = divmod(max(round(share * width * 8), 1), 8)
    return styled(("█" * whole + _EIGHTHS[eighths]).rstrip(), CYAN) if share else ""


def bars_beside(charts: Mapping[str, Mapping[str, float]]) -> Iterator[str]:
    """Yields one or two charts with the same labels, side by side under their titles."""
    names = [name for name in next(iter(charts.values())) if any(c[name] for c in charts.values())]
    width = min(max(map(len, [*names, "three of a kind"])), _LONGEST_LABEL)
    room = (WIDTH - 2 - width) // 2 - len("  100.0% ")
    yield (" " * (2 + width) + "".join(f"  {title:<{room + 7}}" for title in charts)).rstrip()
    for name in names:
        line = f"  {printable(name):<{width}.{width}}"
        for share in (chart[name] for chart in charts.values()):
            drawn = bar(share, room)
            line += f"  {share:6.1%} {drawn}" + " " * (room - len(unstyled(drawn)))
        yield line.rstrip()


def range_grid(deck: Deck, hands: Range) -> Iterator[str]:
    """Yields a range as a grid, suited hands above the pairs. A star marks a hand held in part."""
    weights, classes = hands.weights, pairs_by_class(deck)
    for names in _classes(deck).values():
        held = {name: [weights.get(each, 0) for each in classes.get(name, [])] for name in names}
        cells = (name + "*" * (min(held[name]) < 1) if any(held[name]) else "." for name in names)
        yield "  " + "".join(f"{cell:<5}" for cell in cells).rstrip()


def class_grid(deck: Deck, equities: Mapping[str, float]) -> Iterator[str]:
    return _equity_grid(_ranks(deck), _classes(deck), equities)


def card_grid(deck: Deck, equities: Mapping[str, float]) -> Iterator[str]:
    rows = {suit: [rank + suit for rank in _ranks(deck)] for suit in deck.suits[::-1]}
    return _equity_grid(_ranks(deck), rows, equities)


def _equity_grid(
    ranks: list[str], rows: Mapping[str, list[str]], equities: Mapping[str, float]
) -> Iterator[str]:
    """Each cell is in percent, on a colour from red to green. What fits no cell is listed below."""
    width = min((WIDTH - 3) // len(ranks), 5)
    yield "   " + "".join(f"{rank:>{width}}" for rank in ranks)
    for title, names in rows.items():
        yield f"  {title}" + "".join(_cell(equities.get(name), width) for name in names)
    placed = set().union(*rows.values())
    others = [
        f"{name}:{equity * 100:.0f}" for name, equity in equities.items() if name not in placed
    ]
    yield from wrapped("  ".join(others), "  ")


def _cell(equity: float | None, width: int) -> str:
    if equity is None:
        return f"{'.':>{width}}"
    colour = _RED_TO_GREEN[round(equity * (len(_RED_TO_GREEN) - 1))]
    return styled(f"{equity * 100:{width}.0f}", BLACK, f"48;5;{colour}")


def _ranks(deck: Deck) -> list[str]:
    return sorted(deck.ranks, key=deck.rank_code.__getitem__, reverse=True)


def _classes(deck: Deck) -> dict[str, list[str]]:
    """Returns the names in each row of a grid."""
    ranks = _ranks(deck)
    return {
        a: [b + a + "o" for b in ranks[:row]] + [a + a] + [a + b + "s" for b in ranks[row + 1 :]]
        for row, a in enumerate(ranks)
    }
