"""A table's stacks, pot and prizes: from lines, columns and options."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import filterfalse, pairwise

from more_itertools import map_reduce

from handrank.deals import MAX_STACKS, Spot, Stakes
from handrank.errors import counted
from handrank.feedback import option
from handrank.reading.amounts.numbers import (
    Amounts,
    read_amounts,
    read_cell,
    refuse_dotted_thousands,
)
from handrank.reading.lines.entries import Entry
from handrank.reading.vocabulary import CALL, HAND, POSTED, POT, PRIZES, STACKS

_NEEDS = {POSTED: STACKS, PRIZES: STACKS, CALL: POT}


def with_stakes(table: Spot, given: Iterable[Entry], rows: Sequence[list[Entry]] = ()) -> Spot:
    """`given` are lines and options. `rows` may have an entry for each cell of a column."""
    seats, found = len(table.players), _columns(rows)
    for entry in given:
        if entry.role in found:
            there = found[entry.role].line.place
            raise entry.line.error(f"{entry.role} is given here too: {there}; expected it once")
        found[entry.role] = read_amounts(
            entry.line, entry.label, seats if entry.role == STACKS else 1
        )
    if not found:
        return table
    if not 2 <= seats <= MAX_STACKS:
        first, *_ = found.values()
        raise first.line.error(f"this is for {counted(seats, 'hand')}; expected 2 to {MAX_STACKS}")
    _check_together(found)
    if STACKS in found:
        _check_stacks(found, table.names)
    values = {role: amounts.values for role, amounts in found.items()}
    stakes = Stakes(
        stacks=values.get(STACKS, ()),
        pot=values.get(POT, [Fraction(0)])[0],
        posted=values.get(POSTED, ()),
        call=values[CALL][0] if CALL in values else None,
        prizes=values.get(PRIZES, ()),
    )
    if stakes.call and stakes.call > stakes.pot:
        raise found[CALL].line.error(
            "this is more than the pot; expected the pot to include the bet that is to be called"
        )
    return table._replace(stakes=stakes)


def read_field(stacks: Entry, prizes: Entry) -> tuple[list[float], list[float]]:
    """Reads a tournament's stacks and prizes, with no deal."""
    found = {it.role: read_amounts(it.line, it.label, n) for it, n in ((stacks, 2), (prizes, 1))}
    _check_together(found)
    _check_stacks(found, [])
    if not any(found[STACKS].values):
        raise stacks.line.error("no one has chips; expected a stack above 0")
    return list(map(float, found[STACKS].values)), list(map(float, found[PRIZES].values))


def _columns(rows: Sequence[list[Entry]]) -> dict[str, Amounts]:
    """Rows with a hand go first. The others are players who are not in the deal."""
    players = [row for row in rows if _has_stack(row) or any(it.role == HAND for it in row)]
    players.sort(key=lambda row: all(entry.role != HAND for entry in row))
    cells = map_reduce((it for row in players for it in row), lambda entry: entry.role)
    if not any(map(_has_stack, players)):
        return {}
    for row in filterfalse(_has_stack, players):
        raise row[0].line.error("its stack is missing; expected one for each hand")
    amounts = [*cells.get(STACKS, ()), *cells.get(POSTED, ())]
    texts = [entry.label for entry in amounts]
    for entry in amounts:
        refuse_dotted_thousands(entry.line, [entry.label], others=texts)
    return {
        role: _column([read_cell(it.line, it.label or "0") for it in cells[role]])
        for role in (STACKS, POSTED)
        if any(entry.label for entry in cells.get(role, ()))
    }


def _has_stack(row: list[Entry]) -> bool:
    return any(entry.role == STACKS and entry.label for entry in row)


def _column(cells: list[Amounts]) -> Amounts:
    units = frozenset[str]().union(*(cell.units for cell in cells))
    return Amounts(cells[0].line, tuple(cell.values[0] for cell in cells), units)


def _check_together(found: Mapping[str, Amounts]) -> None:
    units = set[str]()
    for role, (line, values, own_units) in found.items():
        if role in _NEEDS and _NEEDS[role] not in found:
            raise line.error(f"there is nothing to go with it; expected {option(_NEEDS[role])} too")
        if role in (POT, CALL) and len(values) > 1:
            raise line.error(f"{len(values)} amounts; expected one, as in 1500 or 13.5")
        if role == CALL and STACKS in found:
            raise line.error(
                f"with stacks, a call is all in; expected {option(POSTED)} instead, or no stacks"
            )
        if role != PRIZES and ("%" in own_units or len(units := units | own_units) > 1):
            raise line.error(
                f"it has amounts in {' and '.join(sorted(units | own_units))}; expected chips, or"
                " one currency, throughout"
            )


def _check_stacks(found: Mapping[str, Amounts], names: list[str]) -> None:
    line, stacks, _ = found[STACKS]
    if len(stacks) < len(names):
        raise line.error(
            f"{counted(len(stacks), 'stack')}; expected one for each of the {len(names)} hands"
        )
    if len(stacks) > MAX_STACKS:
        raise line.error(f"{len(stacks):,} stacks; expected at most {MAX_STACKS}")
    for name, stack in zip(names, stacks, strict=False):
        if not stack:
            raise line.error(f"the stack of {name} is 0; expected more, since it is in the deal")
    if POSTED in found:
        _check_posted(found[POSTED], stacks)
    if PRIZES in found:
        _check_prizes(found[PRIZES], len(stacks))


def _check_posted(posted: Amounts, stacks: Sequence[Fraction]) -> None:
    if len(posted.values) != len(stacks):
        found = counted(len(posted.values), "amount")
        raise posted.line.error(
            f"{found}; expected one for each of the {len(stacks)} stacks, even 0"
        )
    for number, (amount, stack) in enumerate(zip(posted.values, stacks, strict=True), 1):
        if amount > stack:
            raise posted.line.error(
                f"stack {number} has posted {float(amount):g}, and holds only {float(stack):g};"
                " expected each stack to include what it has posted"
            )


def _check_prizes(prizes: Amounts, players: int) -> None:
    line, values, _ = prizes
    if len(values) > players:
        raise line.error(
            f"{len(values)} prizes, for {counted(players, 'player')}; expected a stack for each"
            " player who is left, and only the prizes that are still to be won"
        )
    if not values[0] or any(first < second for first, second in pairwise(values)):
        raise line.error("expected first place first, above 0, and no prize above the one before")
