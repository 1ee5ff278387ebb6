"""Finding the answers in what a program prints, among its labels, timings and debugging."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

_COLOUR = r"\x1b\[[0-9;?]*[A-Za-z]"
_UNIT = r"(?:[mnuµμ]?s|m?secs?|(?:milli|micro|nano)?seconds?|millis|micros|nanos|[kmg]i?b|bytes|%)"
_MEASURE = (
    rf"(?i)(?<![0-9])(?:[0-9][0-9.,]*+ ?{_UNIT}(?![a-z])|[0-9]++(?::[0-9][0-9.]*+){{2,}}"
    r"|[0-9]++\.(?!0++\b)[0-9]++(?:e-?[0-9]++)?)"
    r"|\b(?:took|time|elapsed|duration|runtime)\b[^0-9\n]{0,8}[0-9][0-9.,]*+"
)
"""A time or a size: a number with a unit, a clock's time, a fraction, or one that says so."""
_GROUPED = r"(?<![0-9],)[0-9]{1,3}([,_'\u202f\u00a0])[0-9]{3}(?:\1[0-9]{3})*+(?![0-9])"
_NUMBER = rf"(?<![0-9])(?:(?<![\w-])-)?(?:{_GROUPED}|[0-9]++)(?:\.0++)?"
_PART = (
    r"(?i)\b(?:(?:part|star|task|p|pt|answer|solution|puzzle)[ _#.]*+(?:(1|one|a|i)|2|two|b|ii)"
    r"|(first|silver)|second|gold)\b"
)
_A_LABEL = r"(?i)(?:day|part|star|task|\bp|\bpt|puzzle|problem|code|aoc|year)[ _#.]*+$"
_MOST_CHARACTERS, _MOST_DIGITS = 200_000, 30

_VERDICT = re.compile(
    r"^[ \t]*+(?:[a-z]*+ ?#?[0-9]++ ?[:.)] ?|(?:winner|result) ?: ?)?"
    r"(?:(?:(?:hand|player) ?)?([12])(?: wins[!.]?)?|(tie|draw)[!.]?)[ \t\r]*+$",
    re.IGNORECASE | re.MULTILINE,
)
_COURSE = re.compile(r"ranking: *(\w+)\s+- 5 cards used for hand:(.*)")


class Place(NamedTuple):
    """Where a number is printed, in a way that holds from one input to the next."""

    before: str
    """What leads up to it on its line, with no numbers."""
    ends_line: bool
    from_the_end: int = 0
    """How many later numbers have the same `before` and `ends_line`. It tells a final total from
    the running totals that are printed in the same way."""


class Printed(NamedTuple):
    number: int
    place: Place
    part: int | None
    """The index of the part that its label names."""
    is_label: bool
    """Whether it only numbers something, as in `Day 7`."""


def numbers_in(output: str) -> list[Printed]:
    """Returns the whole numbers that aren't timings."""
    found, heading = list[Printed](), None
    for line in re.sub(_MEASURE, "#", re.sub(_COLOUR, "", output[-_MOST_CHARACTERS:])).splitlines():
        start, words = 0, ""
        for match in re.finditer(_NUMBER, line := line.strip()):
            before, words = line[start : match.start()], (words + line[start : match.start()])[-80:]
            is_label = bool(re.search(_A_LABEL, before[-20:])) and len(match[0]) <= 4
            digits = re.sub(r"\.0+$|[^0-9-]", "", match[0])
            if len(digits) <= _MOST_DIGITS:
                part = _part_named(line[max(match.start() - 60, 0) : match.start()], heading)
                place = Place(" ".join(words.split()), match.end() == len(line))
                found.append(Printed(int(digits), place, part, is_label))
            start, words = match.end(), words + "#"
        heading = _part_named(line[:200], None)
    later: dict[Place, int] = {}
    for index, each in reversed(list(enumerate(found))):
        later[each.place] = later.get(each.place, -1) + 1
        found[index] = each._replace(place=each.place._replace(from_the_end=later[each.place]))
    return found


def places_of_totals(
    numbers: list[Printed], rights: dict[int, int], possible: range
) -> dict[int | None, Place]:
    """Returns where each part's total is printed. A total that could be any part's is under None.

    `rights` has each part's right total for a long input, and `possible` every ranking's.
    """
    if not (totals := _could_be_totals(numbers, possible)):
        return {}
    # A number is a part's if it has that label, or that part's right total.
    part_of = {total: part for part, total in reversed(rights.items())}
    labelled: dict[Any, Printed] = {
        it.part: it for it in totals if it.part in rights and len(rights) > 1
    }
    found = {part_of[it.number]: it for it in totals if it.number in part_of}
    if len(labelled) > 1 or not found:
        found = {part: it for part, it in found.items() if it.part in (None, part)}
        return _places({**labelled, **found} or _in_order(totals, list(rights)))
    found = {part: it for part, it in labelled.items() if it.number not in part_of} | found
    taken = {each.number for each in found.values()}
    left = {it.number: it for it in totals if it.number not in taken}
    missing = [part for part in rights if part not in found]
    # Many others are running totals, which say nothing of another part.
    return _places(
        found | dict(zip(missing, left.values(), strict=True))
        if len(left) == len(missing)
        else found
    )


def _could_be_totals(numbers: list[Printed], possible: range) -> list[Printed]:
    """Returns the numbers of the right size. A part with none has the last that bears its label,
    unless that is the 0 of a part not yet written. Failing all that, it is the last number."""
    others = [each for each in numbers if not each.is_label]
    totals = [each for each in others if each.number in possible]
    answered = {None, *(each.part for each in totals)}
    last = {it.part: it for it in others if it.part not in answered and it.place.ends_line}
    is_unlabelled = any(each.part is None for each in totals)
    return totals + [it for it in last.values() if it.number and not is_unlabelled] or others[-1:]


def _in_order(totals: list[Printed], parts: list[int]) -> dict[int | None, Printed]:
    """Gives wrong totals with no labels to the parts in turn, if there is one for each."""
    distinct = list({each.number: each for each in totals}.values())
    return (
        dict(zip(parts, distinct, strict=True))
        if len(distinct) == len(parts)
        else {None: totals[-1]}
    )


def _places(found: Mapping[Any, Printed]) -> dict[int | None, Place]:
    return {part: each.place for part, each in found.items()}


def verdicts_in(output: str, count: int) -> str | None:
    """Returns a line for each of `count` matchups, with both hands' results if a course's report
    gives them. If it has some other number of verdicts, they can't be matched up."""
    output = re.sub(_COLOUR, "", output)
    verdicts = [number or "tie" for number, _ in _VERDICT.findall(output)]
    hands = [f"{ranking} {' '.join(cards.split())}" for ranking, cards in _COURSE.findall(output)]
    if len(verdicts) not in (count, count + 1):  # The last may be a count of the wins.
        return None
    if len(hands) == 2 * len(verdicts):
        verdicts = list(map("; ".join, zip(hands[::2], hands[1::2], verdicts, strict=True)))
    return "\n".join(verdicts[:count])


def _part_named(text: str, otherwise: int | None) -> int | None:
    *_, last = None, *re.finditer(_PART, text)
    return otherwise if not last else 0 if last[1] or last[2] else 1
