"""What stakes add to the result for one spot: pots, expected chips and prizes, and whether to call.

The folder `stakes/` does the arithmetic. This file puts its figures in the result, and shows them.

Stakes pose one of three questions. Here a *seat* is a player's index, and seat 0 is the one to act:

- with stacks or a pot alone, everyone is all in, and each expects some chips and perhaps a prize;
- `posted` adds what each stack has put in so far, and asks whether seat 0 should call or fold;
- `call` is just a price to call into a pot, with no stacks, so only that decision is valued.

`Payoffs` says what each *outcome* pays. An outcome, of type `Leads`, is who beat whom in one deal.
`Expectations` averages a payoff over the deals. A *block* is a piece of the display.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from handrank.deals import Stakes
from handrank.engine.tally import Tally
from handrank.judging.equity.result import Equity, Pot, hand_names
from handrank.rules.pots import share
from handrank.showing.blocks import FIGURES, Block, Column, Columns, Sentence, Verdict
from handrank.stakes.expectations import Expectations
from handrank.stakes.figures import MOST_DECIMALS, decimals_for, format_amounts
from handrank.stakes.payoffs import Leads, Payoffs

_NO_CLAIM = (0,)
"""The claim of a seat that wins none of a pot. A winner's claim says how many seats share it."""
_ROUNDING_ERROR = 1e-10
"""A gain that is no more than this share of what is at stake is taken to be none."""
_LINE_LENGTH = 80
_STACK_COLUMNS = {
    "Stack": "stack",
    "Expected chips": "chips",
    "Prize before": "prize_before",
    "Expected prize": "prize",
}
"""The field of `HandEquity` that each column shows."""


def with_chips(equity: Equity, payoffs: Payoffs, tally: Tally, is_sample: bool) -> Equity:
    """Returns the result with its fields for chips, prizes, pots and calling filled in."""
    expectations = Expectations(payoffs, tally, is_sample)
    if payoffs.stakes.prizes:  # Prizes are slow to find, so this shows progress or refuses early.
        payoffs.find_prizes(list(tally.outcomes))
    hands = tuple(
        replace(hand, **_fields_of_seat(payoffs, expectations, seat))
        for seat, hand in enumerate(equity.hands)
    )
    return replace(equity, hands=hands, **_fields_of_spot(payoffs, expectations))


def _fields_of_seat(payoffs: Payoffs, expectations: Expectations, seat: int) -> dict[str, Any]:
    """Returns the fields that the stakes add to one seat's `HandEquity`."""
    stakes = payoffs.stakes
    fields: dict[str, Any] = {}
    if stakes.call is None:  # A bare price to call values one decision, not each seat's chips.
        chips = expectations.mean(seat, partial(payoffs.chips, seat))
        fields |= {"chips": chips.value, "chips_margin": chips.margin}
    if stakes.stacks:
        fields["stack"] = float(stakes.stacks[seat])
    if stakes.prizes:
        fields["prize_before"] = payoffs.prize_before(seat)
        prize = expectations.mean(seat, partial(payoffs.prize, seat))
        fields |= {"prize": prize.value, "prize_margin": prize.margin}
    return fields


def _fields_of_spot(payoffs: Payoffs, expectations: Expectations) -> dict[str, Any]:
    """Returns the fields that the stakes add to an `Equity`: the pots, and the call."""
    stakes = payoffs.stakes
    fields: dict[str, Any] = {}
    if stakes.call is None:  # With only a price to call, nobody is all in, so no pots are listed.
        numbers = range(len(payoffs.all_in.contested))
        fields["pots"] = tuple(_pot(payoffs, expectations, number) for number in numbers)
    if stakes.posted:
        call = expectations.mean(0, payoffs.value_of_calling)
        fold = expectations.mean(0, payoffs.value_of_folding)
        fields |= {"call": call.value, "call_margin": call.margin}
        fields |= {"fold": fold.value, "fold_margin": fold.margin}
    if stakes.posted or stakes.call is not None:
        gain = expectations.mean(
            0, lambda leads: payoffs.value_of_calling(leads) - payoffs.value_of_folding(leads)
        )
        fields |= {"gain": gain.value, "gain_margin": gain.margin, "need": expectations.need()}
    return fields


def _pot(payoffs: Payoffs, expectations: Expectations, number: int) -> Pot:
    """Returns one pot, with each contender's equity in it. The main pot is number 0."""

    def share_won(seat: int, leads: Leads) -> float:
        claim_by_seat = payoffs.claims(leads)[number]
        return share(claim_by_seat.get(seat, _NO_CLAIM))

    size, contenders = payoffs.all_in.pots[number]
    seats = sorted(contenders)
    equities = [expectations.mean(seat, partial(share_won, seat)) for seat in seats]
    margins = tuple(equity.margin for equity in equities if equity.margin is not None)
    return Pot(
        size=float(size),
        hands=tuple(seat + 1 for seat in seats),
        equities=tuple(equity.value for equity in equities),
        margins=margins or None,
    )


def stakes_as_given(stakes: Stakes) -> list[tuple[str, str]]:
    """Returns a label and the amounts for each stake given, for an HTML page's list of inputs."""
    amounts_by_label = {
        "Stacks": stakes.stacks,
        "Pot": [stakes.pot] if stakes.pot else [],
        "Posted": stakes.posted,
        "Call": [stakes.call] if stakes.call else [],
        "Prizes": stakes.prizes,
    }
    return [
        (label, "  ".join(format_amounts([float(amount) for amount in amounts])))
        for label, amounts in amounts_by_label.items()
        if amounts
    ]


def stakes_blocks(result: Equity, stakes: Stakes) -> Iterator[Block]:
    """Yields the pots, each player's chips and prizes, and the verdict on a call."""
    if result.pots:
        yield Sentence()
        yield Columns(list(_pot_columns(result.pots, hand_names(result))))
        yield Sentence()
        yield Columns(list(_stack_columns(result)))
    if result.gain is not None:
        yield Sentence()
        yield from _blocks_on_calling(result, result.gain, stakes)


def _pot_columns(pots: Sequence[Pot], names: list[str]) -> Iterator[Column]:
    """Yields columns that have a row for each hand in each pot."""

    def on_first_rows(cells: Sequence[str]) -> list[str]:
        """Returns a column with each pot's cell in its first row, and its other rows blank."""
        column = []
        for cell, pot in zip(cells, pots, strict=True):
            column += [cell] + [""] * (len(pot.hands) - 1)
        return column

    titles = ["Main", *(f"Side {number}" for number in range(1, len(pots)))]
    yield Column("Pot", on_first_rows(titles))
    yield Column("Size", on_first_rows(format_amounts([pot.size for pot in pots])), FIGURES)
    yield Column("Hand", [names[number - 1] for pot in pots for number in pot.hands])
    equities = [equity for pot in pots for equity in pot.equities]
    yield Column("Equity", [f"{equity:.2%}" for equity in equities], FIGURES, shares=equities)
    margins = [margin for pot in pots for margin in pot.margins or ()]
    if margins:
        yield Column("Margin", [f"±{margin * 100:.2f}" for margin in margins], FIGURES)


def _stack_columns(result: Equity) -> Iterator[Column]:
    """Yields a column for each amount that the hands have, and for its margin in a sample."""
    yield Column("Hand", hand_names(result))
    for title, field in _STACK_COLUMNS.items():
        amounts = [getattr(hand, field) for hand in result.hands]
        if None in amounts:
            continue
        yield Column(title, format_amounts(amounts), FIGURES)
        margins = [getattr(hand, f"{field}_margin", None) for hand in result.hands]
        if None not in margins:
            decimals = decimals_for(amounts)
            yield Column("Margin", [f"±{margin:,.{decimals}f}" for margin in margins], FIGURES)


def _blocks_on_calling(result: Equity, gain: float, stakes: Stakes) -> Iterator[Block]:
    """Yields the lines that say whether the first seat should call, and by how much."""
    call = result.call or 0
    fold = result.fold or 0
    at_stake = [call, fold] if stakes.posted else [float(stakes.pot)]
    margin = result.gain_margin or 0
    # There is a verdict only if the gain is more than sampling or rounding could explain.
    is_clear = abs(gain) > max(margin, _ROUNDING_ERROR * max(at_stake))

    # The figures must not look equal where the verdict says that they differ.
    decimals = decimals_for(at_stake)
    if is_clear:
        decimals = _decimals_to_tell_apart(abs(gain), 0, decimals)
        if stakes.posted:
            decimals = _decimals_to_tell_apart(call, fold, decimals)

    if stakes.posted:
        unit = "in prizes" if stakes.prizes else "chips"
        values = f"{call:,.{decimals}f} {unit}, and folding {fold:,.{decimals}f}"
        yield Sentence(f"Calling is worth {values}.")
    verdict = f"For {hand_names(result)[0]}, {_verdict(gain, margin, is_clear, decimals)}"
    if result.need is None:  # No one equity breaks even, as with side pots.
        yield Verdict(verdict)
        return
    reason = _needed_equity(result.need, result.hands[0].equity, gain, is_clear)
    if len(f"{verdict} {reason}") <= _LINE_LENGTH:
        yield Verdict(f"{verdict} {reason}")
    else:
        yield Verdict(verdict)
        yield Verdict(reason)


def _verdict(gain: float, margin: float, is_clear: bool, decimals: int) -> str:
    """Returns the end of a sentence, such as `calling is better by 4.50.`"""
    difference = f"{abs(gain):,.{decimals}f}"
    if margin:
        difference += f" ±{margin:,.{decimals}f}"
    if is_clear:
        return f"{'calling' if gain > 0 else 'folding'} is better by {difference}."
    if margin:
        return f"it is too close to tell: the difference is {difference}."
    return "calling and folding are worth the same."


def _needed_equity(need: float, equity: float, gain: float, is_clear: bool) -> str:
    """Returns a sentence that compares a call's equity with what it needs.

    `need` assumes that no pot is split. With prizes, half a pot is not worth half as much as a
    whole one, so in a close spot `need` can point the other way from `gain`. It is then left out.
    """
    need_contradicts_gain = (equity - need) * gain <= 0
    if is_clear and need_contradicts_gain:
        return f"A call has {equity:.1%}. With prizes, its split pots tip the balance."
    decimals = _decimals_to_tell_apart(100 * need, 100 * equity, 1) if is_clear else 1
    return f"A call needs {need:.{decimals}%} and has {equity:.{decimals}%}."


def _decimals_to_tell_apart(first: float, second: float, fewest: int) -> int:
    """Returns how many decimals two numbers need, so that they don't look equal."""
    for decimals in range(fewest, MOST_DECIMALS):
        if round(first, decimals) != round(second, decimals):
            return decimals
    return MOST_DECIMALS
