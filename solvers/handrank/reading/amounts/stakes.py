"""This module gathers a spot's stakes, and checks that they make sense together.

Stakes come from lines (`pot: 75`), options (`--pot 75`) and columns (`name,hand,stack`). Each comes
here as an `Entry`, whose role is `STACKS`, `POT`, `POSTED`, `CALL` or `PRIZES`, and whose `label`
holds the text of its amounts.

A *spot* is one situation to judge, and its *seats* are the players who have a hand in the deal.
A tournament's other players have only a stack. *Posted* chips are those that a stack has already
put in, such as a blind, and the *call* is the price of staying in.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from handrank.deals import MAX_STACKS, Spot, Stakes
from handrank.errors import counted
from handrank.feedback import option
from handrank.reading.amounts.numbers import (
    Amounts,
    as_one_list,
    read_amounts,
    read_cell,
    refuse_dotted_thousands,
)
from handrank.reading.lines.entries import Entry
from handrank.reading.vocabulary import CALL, HAND, POSTED, POT, PRIZES, STACKS

_REQUIRES = {POSTED: STACKS, PRIZES: STACKS, CALL: POT}
"""For each stake that means nothing alone, the stake that must be given with it."""


def with_stakes(spot: Spot, entries: Iterable[Entry], rows: Sequence[list[Entry]] = ()) -> Spot:
    """Returns the spot with its stakes read and checked, or unchanged if it has none.

    `entries` are the stakes from lines and options. `rows` has the entries of each line of the
    file, among which may be the cells of a `stack` or a `posted` column.
    """
    seats = len(spot.players)
    by_role = _read_columns(rows)
    for entry in entries:
        if entry.role in by_role:
            place = by_role[entry.role].line.place
            raise entry.line.error(f"{entry.role} is given here too: {place}; expected it once")
        # This only settles whether `1,500` is one amount or two. The count is checked below.
        fewest_expected = seats if entry.role == STACKS else 1
        by_role[entry.role] = read_amounts(entry.line, entry.label, fewest_expected)
    if not by_role:
        return spot

    if not 2 <= seats <= MAX_STACKS:
        first, *_ = by_role.values()
        raise first.line.error(
            f"this is for {counted(seats, 'hand')}; expected 2 to {MAX_STACKS} players"
        )
    _check_together(by_role)
    if STACKS in by_role:
        _check_stacks(by_role, spot.names)
    return spot._replace(stakes=_stakes_of(by_role))


def check_tournament(stacks: Amounts, prizes: Amounts, more_stacks_in: str = "") -> None:
    """Checks a tournament's stacks and its prizes, for a command that is given no cards.

    `more_stacks_in` is the option for the players at other tables, if the command has one.
    """
    check_one_unit([stacks])
    _check_stacks({STACKS: stacks}, seat_names=[])
    _check_prizes(prizes, len(stacks.values), more_stacks_in)
    if not any(stacks.values):
        raise stacks.line.error("no one has chips; expected a stack above 0")


def check_one_unit(every_amount: Iterable[Amounts]) -> None:
    """Refuses amounts that are to be added up, unless all are in chips or in one currency."""
    units: set[str] = set()
    for amounts in every_amount:
        units |= amounts.units
        if "%" in units or len(units) > 1:
            raise amounts.line.error(
                f"it has amounts in {' and '.join(sorted(units))}; expected chips, or one currency,"
                " throughout"
            )


def _stakes_of(by_role: Mapping[str, Amounts]) -> Stakes:
    """Returns the amounts as `Stakes`. Refuses a call that is larger than the pot."""
    values = {role: amounts.values for role, amounts in by_role.items()}
    pot = values[POT][0] if POT in values else Fraction(0)
    call = values[CALL][0] if CALL in values else None
    if call and call > pot:
        raise by_role[CALL].line.error(
            "this is more than the pot; expected the pot to include the bet that is to be called"
        )
    return Stakes(
        stacks=values.get(STACKS, ()),
        pot=pot,
        posted=values.get(POSTED, ()),
        call=call,
        prizes=values.get(PRIZES, ()),
    )


def _read_columns(rows: Sequence[list[Entry]]) -> dict[str, Amounts]:
    """Returns the amounts in the `stack` and `posted` columns by role, or {} if no row has a stack.

    As in `Stakes`, the players with a hand come first, and then those who are not in the deal.
    """
    if not any(_has_stack(row) for row in rows):
        return {}
    in_deal = [row for row in rows if _has_hand(row)]
    not_in_deal = [row for row in rows if _has_stack(row) and not _has_hand(row)]
    for row in in_deal:
        if not _has_stack(row):
            raise row[0].line.error("its stack is missing; expected one for each hand")

    cells = [entry for row in in_deal + not_in_deal for entry in row]
    stack_cells = [cell for cell in cells if cell.role == STACKS]
    posted_cells = [cell for cell in cells if cell.role == POSTED]
    # A cell such as `13.5` shows that the full stop in another cell's `1.500` is a decimal point.
    texts = [cell.label for cell in stack_cells + posted_cells]
    for cell in stack_cells + posted_cells:
        refuse_dotted_thousands(cell.line, [cell.label], others=texts)

    by_role = {STACKS: _read_column(stack_cells)}
    if any(cell.label for cell in posted_cells):
        by_role[POSTED] = _read_column(posted_cells)
    return by_role


def _has_stack(row: list[Entry]) -> bool:
    """Whether the row has a cell in the `stack` column that isn't empty."""
    return any(entry.role == STACKS and entry.label for entry in row)


def _has_hand(row: list[Entry]) -> bool:
    return any(entry.role == HAND for entry in row)


def _read_column(cells: list[Entry]) -> Amounts:
    """Reads a column's cells as one list of amounts. An empty cell is 0."""
    return as_one_list([read_cell(cell.line, cell.label or "0") for cell in cells])


def _check_together(by_role: Mapping[str, Amounts]) -> None:
    """Refuses stakes that lack one another, contradict one another, or are in different units."""
    for role, amounts in by_role.items():
        line = amounts.line
        required = _REQUIRES.get(role)
        if required and required not in by_role:
            raise line.error(f"this means nothing by itself; expected {option(required)} too")
        if role in (POT, CALL) and len(amounts.values) > 1:
            raise line.error(f"{len(amounts.values)} amounts; expected one, as in 1500 or 13.5")
        if role == CALL and STACKS in by_role:
            raise line.error(
                f"with stacks, a call is all in; expected {option(POSTED)} instead, or no stacks"
            )
    # Prizes are never added to chips, so they may have any unit.
    check_one_unit(amounts for role, amounts in by_role.items() if role != PRIZES)


def _check_stacks(by_role: Mapping[str, Amounts], seat_names: list[str]) -> None:
    """Checks that every seat has chips, and that any posted chips and prizes fit the stacks."""
    line = by_role[STACKS].line
    stacks = by_role[STACKS].values
    if len(stacks) < len(seat_names):
        raise line.error(
            f"{counted(len(stacks), 'stack')}; expected one for each of the {len(seat_names)} hands"
        )
    if len(stacks) > MAX_STACKS:
        raise line.error(f"{len(stacks):,} stacks; expected at most {MAX_STACKS}")
    for name, stack in zip(seat_names, stacks, strict=False):
        if not stack:
            raise line.error(f"the stack of {name} is 0; expected more, since it is in the deal")
    if POSTED in by_role:
        _check_posted(by_role[POSTED], stacks)
    if PRIZES in by_role:
        _check_prizes(by_role[PRIZES], len(stacks))


def _check_posted(posted: Amounts, stacks: Sequence[Fraction]) -> None:
    """Checks that each stack has a posted amount, which is no more than the stack."""
    if len(posted.values) != len(stacks):
        how_many = counted(len(posted.values), "amount")
        raise posted.line.error(
            f"{how_many}; expected one for each of the {len(stacks)} stacks, even 0"
        )
    for number, (amount, stack) in enumerate(zip(posted.values, stacks, strict=True), 1):
        if amount > stack:
            raise posted.line.error(
                f"stack {number} has posted {float(amount):g}, and holds only {float(stack):g};"
                " expected each stack to include what it has posted"
            )


def _check_prizes(prizes: Amounts, players: int, more_stacks_in: str = "") -> None:
    """Checks that there are no more prizes than players, and that the largest come first."""
    values = prizes.values
    if len(values) > players:
        where = f" (with other tables' in {more_stacks_in})" if more_stacks_in else ""
        raise prizes.line.error(
            f"{len(values)} prizes, for {counted(players, 'player')}; expected a stack for each"
            f" player who is left{where}, and only the prizes that are still to be won"
        )
    if not values[0] or any(prize < next_prize for prize, next_prize in pairwise(values)):
        raise prizes.line.error(
            "expected first place first, above 0, and no prize above the one before"
        )
