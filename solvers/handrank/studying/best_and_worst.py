"""Naming the best and the worst of some equities."""

from collections.abc import Iterator, Mapping
from heapq import nlargest, nsmallest

from handrank.showing.blocks import Block, Paragraph, Sentence

_DIGITS = 9


def best_and_worst(
    equities: Mapping[str, float], most: int, margins: Mapping[str, float] | None = None
) -> Iterator[Block]:
    """In a sample it names only those that are surely above the others named, or surely below."""
    lowest, highest = min(equities.values()), max(equities.values())
    if round(highest - lowest, _DIGITS) == 0:
        yield Sentence(f"All have {highest:.1%}.", 2)
        return
    floors, ceilings = (
        {name: it + sign * margins[name] for name, it in equities.items()} if margins else equities
        for sign in (-1, 1)
    )
    best = nlargest(most, floors, lambda name: round(floors[name], _DIGITS))
    worst = nsmallest(most, ceilings, lambda name: round(ceilings[name], _DIGITS))
    middle = (floors[best[0]] + ceilings[worst[0]]) / 2
    if floors[best[0]] <= middle:
        yield Sentence("Their differences are all within the margins.", 2)
        return
    titles = ["Among the best: ", "Among the worst:"] if margins else ["Best: ", "Worst:"]
    best, worst = (
        [it for it in best if floors[it] > middle],
        [it for it in worst if ceilings[it] <= middle],
    )
    for title, names in zip(titles, (best, worst), strict=True):
        figures = (
            f"{it} {equities[it]:.1%}" + (f" ±{margins[it] * 100:.1f}" if margins else "")
            for it in names
        )
        yield Paragraph(f"{title} {', '.join(figures)}", 2, len(title) + 1, is_list=True)
