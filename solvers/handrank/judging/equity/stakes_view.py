"""How a table's pots, chips and prizes are shown, and whether to call."""

from collections.abc import Iterator, Sequence
from itertools import chain

from handrank.deals import Stakes
from handrank.judging.equity.result import Equity, Pot, names_in
from handrank.showing.blocks import FIGURES, WORDS, Block, Column, Columns, Sentence
from handrank.stakes.figures import MOST_DECIMALS, decimals_for, in_figures

_ROUNDING = 1e-10
"""A gain of so small a share of what is at stake is none."""
_LINE_LENGTH = 80
_STACK_COLUMNS = {
    "Stack": "stack",
    "Expected chips": "chips",
    "Prize before": "prize_before",
    "Expected prize": "prize",
}


def stakes_given(stakes: Stakes) -> list[tuple[str, str]]:
    """Returns items of a `Question`."""
    lists = (it if isinstance(it, tuple) else [it] if it else [] for it in stakes)
    texts = ("  ".join(in_figures(list(map(float, each)))) for each in lists)
    return [(name.title(), it) for name, it in zip(stakes._fields, texts, strict=True) if it]


def stakes_blocks(result: Equity, stakes: Stakes) -> Iterator[Block]:
    if result.pots:
        yield from (Sentence(), Columns(list(_pot_columns(result.pots, names_in(result)))))
        yield from (Sentence(), Columns(list(_stack_columns(result))))
    if result.gain is not None:
        yield Sentence()
        yield from map(Sentence, _decision(result, result.gain, stakes))


def _pot_columns(pots: Sequence[Pot], names: list[str]) -> Iterator[Column]:
    """There is a row for each hand in each pot."""
    titles = ["Main", *(f"Side {number}" for number in range(1, len(pots)))]
    for title, cells in ("Pot", titles), ("Size", in_figures([pot.size for pot in pots])):
        rows = ([cell, *[""] * (len(it.hands) - 1)] for cell, it in zip(cells, pots, strict=True))
        yield Column(title, list(chain(*rows)), FIGURES if title == "Size" else WORDS)
    yield Column("Hand", [names[hand - 1] for pot in pots for hand in pot.hands])
    equities = [each for pot in pots for each in pot.equities]
    yield Column("Equity", [f"{each:.2%}" for each in equities], FIGURES, equities)
    if margins := [each for pot in pots for each in pot.margins or ()]:
        yield Column("Margin", [f"±{each * 100:.2f}" for each in margins], FIGURES)


def _stack_columns(result: Equity) -> Iterator[Column]:
    yield Column("Hand", names_in(result))
    for title, key in _STACK_COLUMNS.items():
        if None not in (amounts := [getattr(hand, key) for hand in result.hands]):
            yield Column(title, in_figures(amounts), FIGURES)
            if None not in (margins := [getattr(it, f"{key}_margin", None) for it in result.hands]):
                digits = decimals_for(amounts)
                yield Column("Margin", [f"±{each:,.{digits}f}" for each in margins], FIGURES)


def _decision(result: Equity, gain: float, stakes: Stakes) -> Iterator[str]:
    """Yields the lines that say whether the first seat should call."""
    at_stake = [result.call or 0, result.fold or 0] if stakes.posted else [float(stakes.pot)]
    margin = result.gain_margin or 0
    decimals = decimals_for(at_stake)
    is_clear = abs(gain) > max(margin, _ROUNDING * max(at_stake))
    if is_clear:
        decimals = _decimals_to_tell_apart(abs(gain), 0, decimals)
        if stakes.posted:
            decimals = _decimals_to_tell_apart(result.call or 0, result.fold or 0, decimals)
    figure = f"{{:,.{decimals}f}}".format

    if stakes.posted:
        unit = "in prizes" if stakes.prizes else "chips"
        yield f"Calling is worth {figure(result.call)} {unit}, and folding {figure(result.fold)}."
    gap = figure(abs(gain)) + (f" ±{figure(margin)}" if margin else "")
    if is_clear:
        verdict = f"{'calling' if gain > 0 else 'folding'} is better by {gap}."
    elif margin:
        verdict = f"it is too close to tell: the difference is {gap}."
    else:
        verdict = "calling and folding are worth the same."
    verdict = f"For {names_in(result)[0]}, {verdict}"

    if result.need is None:
        yield verdict
        return
    reason = _needed_equity(result.need, result.hands[0].equity, gain, is_clear)
    line = f"{verdict} {reason}"
    yield from [line] if len(line) <= _LINE_LENGTH else [verdict, reason]


def _needed_equity(need: float, equity: float, gain: float, is_clear: bool) -> str:
    """Returns a sentence that compares a call's equity with what it needs.

    `need` assumes that no pot is split. With prizes, half a pot is not worth half as much as a
    whole one, so in a close spot `need` can point the other way from `gain`. It is then left out.
    """
    if is_clear and (equity - need) * gain <= 0:
        return f"A call has {equity:.1%}. With prizes, its split pots tip the balance."
    decimals = _decimals_to_tell_apart(100 * need, 100 * equity, 1) if is_clear else 1
    return f"A call needs {need:.{decimals}%} and has {equity:.{decimals}%}."


def _decimals_to_tell_apart(first: float, second: float, fewest: int) -> int:
    """Returns how many decimals two numbers need, so that they don't look equal."""
    for decimals in range(fewest, MOST_DECIMALS):
        if round(first, decimals) != round(second, decimals):
            return decimals
    return MOST_DECIMALS
