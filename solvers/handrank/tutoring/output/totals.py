"""Finding the totals in what a program prints, among its labels, timings and debugging."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from more_itertools import last

_COLOUR = r"\x1b\[[0-9;?]*[A-Za-z]"
_UNIT = r"(?:[mnuµμ]?s|m?secs?|(?:milli|micro|nano)?seconds?|millis|micros|nanos|[kmg]i?b|bytes|%)"
_MEASURE = (
    rf"(?i)(?<![0-9])(?:[0-9][0-9.,]*+ ?{_UNIT}(?![a-z])|[0-9]++(?::[0-9][0-9.]*+){{2,}}"
    r"|[0-9]++\.(?!0++\b)[0-9]++(?!e\+?[0-9])(?:e-[0-9]++)?)"
    r"|\b(?:took|time|elapsed|duration|runtime)\b[^0-9\n]{0,8}[0-9][0-9.,]*+"
)
"""A time or a size: a number with a unit, a clock's time, a fraction, or one that says so."""
_GROUPED = r"(?<![0-9],)[0-9]{1,3}([,_'\u202f\u00a0])[0-9]{3}(?:\1[0-9]{3})*+(?![0-9])"
_NUMBER = (
    r"(?<![0-9])(?:(?<![\w-])-)?"
    rf"(?:[0-9](?:\.[0-9]++[eE]\+?|[eE]\+)[0-9]{{1,2}}\b|(?:{_GROUPED}|[0-9]++)(?:\.0++)?)"
    r"|\b(?:NaN|nan)\b"
)
_PART = (
    r"(?i)(?<![a-z])(?:(?:part|star|task|p|pt|answer|solution|result|total|puzzle)"
    r"(?:[ _#.-]*+(?:(1|one)|2|two)|[ _#.-]++(?:(a|i)|b|ii))|(first|silver)|second|gold)\b"
)
_A_LABEL = (
    r"(?i)(?:day|part|star|task|\bp|\bpt|puzzle|problem|code|aoc|year|player|euler)[ _#.-]*+$"
)
_AFTER_A_LABEL = r"[a-z]?(?:[.-][12])?[\])]? ?(?:[:=]|-+>)|[a-z]?[\]).] ++\w"
_LEADS_TO_ANSWER = (
    r"(?i)(?:\W|\b(?:answer|result|solution|total|winnings|sum|score|output|final|is|are|the)\b)*+"
)
_MOST_CHARACTERS, _MOST_DIGITS = 200_000, 30


class Place(NamedTuple):
    """Where a number is printed, in a way that holds from one input to the next."""

    before: str
    """What leads up to it on its line, with no numbers."""
    ends_line: bool
    from_the_end: int = 0
    """How many later numbers have the same `before` and `ends_line`. It tells a final total from
    the running totals that are printed in the same way."""


class Printed(NamedTuple):
    number: int | None
    """None for `NaN`."""
    place: Place
    part: int | None
    """The index of the part that its line names, or else the heading above it."""
    is_on_labelled_line: bool
    follows_label: bool
    """Whether only words such as `answer` come between its part's label and it."""

    @property
    def text(self) -> str:
        return "NaN" if self.number is None else str(self.number)

    def is_in(self, possible: range) -> bool:
        return self.number is not None and self.number in possible


def without_colours(output: str) -> str:
    return re.sub(_COLOUR, "", output)


def numbers_in(output: str) -> list[Printed]:
    """Returns the whole numbers, except timings and those of labels such as `Day 7`."""
    found, heading, since_heading = list[Printed](), None, ""
    for line in re.sub(_MEASURE, "#", without_colours(output[-_MOST_CHARACTERS:])).splitlines():
        line = line.strip()
        labels, count = list(re.finditer(_PART, line[:200])), len(found)
        start, words = 0, ""
        for match in re.finditer(_NUMBER, line):
            words = (words + line[start : match.start()])[-80:]
            if len(match[0]) <= _MOST_DIGITS and not _is_label(match, labels):
                label = last((it for it in labels if it.end() <= match.start()), None)
                since = line[label.end() :] if label else line
                leading = since[: match.start() - len(line)][-80:]
                follows = re.fullmatch(_LEADS_TO_ANSWER, ("" if label else since_heading) + leading)
                place = Place(" ".join(words.split()), match.end() == len(line))
                part = _part_of(label) if label else heading
                found.append(Printed(_value(match[0]), place, part, bool(label), bool(follows)))
            start, words = match.end(), words + "#"
        if labels:
            heading, since_heading = _part_of(labels[-1]) if len(found) == count else None, ""
        else:
            since_heading = f"{since_heading} {line}"[:80]
    later: dict[Place, int] = {}
    for index, each in reversed(list(enumerate(found))):
        later[each.place] = later.get(each.place, -1) + 1
        found[index] = each._replace(place=each.place._replace(from_the_end=later[each.place]))
    return found


def _is_label(number: re.Match[str], labels: list[re.Match[str]]) -> bool:
    if len(number[0]) > 4 or not number[0].isdigit():
        return False
    before = number.string[max(number.start() - 20, 0) : number.start()]
    rest = number.string[number.end() : number.end() + 20]
    # `Total 2` at the end of the output may be the total itself.
    is_in_label = rest and any(it.start() <= number.start() < it.end() for it in labels)
    return bool(is_in_label or re.search(_A_LABEL, before) or re.match(_AFTER_A_LABEL, rest))


def _value(text: str) -> int | None:
    return None if text.isalpha() else int(Decimal(re.sub("[^0-9.eE+-]", "", text)))


def total_at(place: Place | None, output: str, right: Callable[[], int]) -> str | None:
    """The output may take another form for another input. A right total in it is no accident."""
    numbers = numbers_in(output)
    if found := next((each for each in numbers if each.place == place), None):
        return found.text
    unlabelled = [each.number for each in numbers[-10:] if not each.is_on_labelled_line]
    return str(total) if unlabelled and (total := right()) in unlabelled else None


def totals_by_part(
    numbers: list[Printed], rights: dict[int, int], possible: range
) -> dict[int | None, Printed]:
    """Returns each part's total. One that could be any part's is under None.

    `rights` has each part's right total, and `possible` every ranking's.
    """
    found = dict[int | None, Printed]()
    for part, right in rights.items() if len(rights) > 1 else ():
        if total := _under_label([it for it in numbers if it.part == part], right, possible):
            found[part] = total
    answered = set(found)
    others = [
        it
        for it in numbers
        if it not in found.values() and not (it.is_on_labelled_line and it.part in answered)
    ]
    for part in rights.keys() - answered:
        if total := last((it for it in others if it.number == rights[part]), None):
            found[part] = total
    taken = {each.number for each in found.values()}
    left = {it.number: it for it in others if it.is_in(possible) and it.number not in taken}
    missing = [part for part in rights if part not in found]
    # Many more are running totals, which say nothing of another part.
    if len(left) == len(missing):
        return found | dict(zip(missing, left.values(), strict=True))
    if found or not numbers:
        return found
    total = last((it for it in numbers if it.is_in(possible)), numbers[-1])
    return {total.part if total.is_on_labelled_line and len(rights) > 1 else None: total}


def _under_label(numbers: list[Printed], right: int, possible: range) -> Printed | None:
    """Other numbers may share a label with the answer, such as an example's total."""
    return last(
        [it for it in numbers if it.number == right]
        or [it for it in numbers if it.is_in(possible)]
        or [it for it in numbers if it.follows_label and it.place.ends_line]
        or [it for it in numbers if it.follows_label and not it.number],
        None,
    )


def _part_of(label: re.Match[str]) -> int:
    return 0 if any(label.groups()) else 1
