"""This module names the best and the worst of many equities, such as those of a range's combos.

In a sample, the highest equity may only be the luckiest. So the best are ranked by their *floors*
(equity less margin), and the worst by their *ceilings* (equity plus margin). A dividing line is
drawn halfway between the highest floor and the lowest ceiling, and only what lies wholly on one
side of it is named. Here the line is at 50%, and `QQ` might be on either side:

>>> equities = {"AA": 0.80, "QQ": 0.55, "22": 0.20}
>>> margins = {"AA": 0.02, "QQ": 0.10, "22": 0.02}
>>> for block in best_and_worst(equities, 4, margins):
...     print(block.text)
Among the best:  AA 80.0% ±2.0
Among the worst: 22 20.0% ±2.0

An exact equity is its own floor and ceiling.
"""

from collections.abc import Iterator, Mapping
from heapq import nlargest, nsmallest

from handrank.showing.blocks import Block, Paragraph, Sentence

_DIGITS = 9
"""Equities that agree to this many places are equal, so that rounding errors break no ties."""


def best_and_worst(
    equities: Mapping[str, float], most: int, margins: Mapping[str, float] | None = None
) -> Iterator[Block]:
    """Yields a line with up to `most` of the best equities, and another with the worst.

    `margins` has each equity's margin, if they were sampled. If no equity is surely above another,
    a single sentence says so instead.
    """
    highest = max(equities.values())
    if round(highest - min(equities.values()), _DIGITS) == 0:
        yield Sentence(f"All have {highest:.1%}.", indent=2)
        return

    floors = equities
    ceilings = equities
    if margins:
        floors = {name: equity - margins[name] for name, equity in equities.items()}
        ceilings = {name: equity + margins[name] for name, equity in equities.items()}
    best = nlargest(most, floors, key=lambda name: round(floors[name], _DIGITS))
    worst = nsmallest(most, ceilings, key=lambda name: round(ceilings[name], _DIGITS))

    highest_floor = floors[best[0]]
    lowest_ceiling = ceilings[worst[0]]
    dividing_line = (highest_floor + lowest_ceiling) / 2
    if highest_floor <= dividing_line:
        yield Sentence("Their differences are all within the margins.", indent=2)
        return
    best = [name for name in best if floors[name] > dividing_line]
    worst = [name for name in worst if ceilings[name] <= dividing_line]

    # The space after "best:" lines the two lists up.
    yield _equity_list("Among the best: " if margins else "Best: ", best, equities, margins)
    yield _equity_list("Among the worst:" if margins else "Worst:", worst, equities, margins)


def _equity_list(
    title: str, names: list[str], equities: Mapping[str, float], margins: Mapping[str, float] | None
) -> Paragraph:
    """Returns a paragraph that lists these names, each with its equity and any margin."""
    items = []
    for name in names:
        margin = f" ±{margins[name] * 100:.1f}" if margins else ""
        items.append(f"{name} {equities[name]:.1%}{margin}")
    text = f"{title} {', '.join(items)}"
    return Paragraph(text, indent=2, hanging=len(title) + 1, is_list=True, has_cards=True)
