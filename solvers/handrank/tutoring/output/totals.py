r"""This module finds the totals in a program's printout, among its labels, timings and debugging.

It takes three steps. First, `numbers_in` lists the numbers that could be answers. The 7 of `Day 7`
and the 1 of `Part 1` belong to labels, and `3 ms` is a timing, so they are left out:

>>> printout = "Day 7\nRead 1000 lines\nPart 1: 6,100 (took 3 ms)\nPart 2: 5300"
>>> numbers = numbers_in(printout)
>>> [printed.number for printed in numbers]
[1000, 6100, 5300]

Next, `totals_by_part` picks each part's total. It knows the right totals, and the range in which
even a wrong one should lie. Parts are given by their index, so 0 is part 1. Here part 2 is wrong:

>>> totals = totals_by_part(numbers, {0: 6100, 1: 5200}, possible=range(2000, 8000))
>>> totals[0].number, totals[1].number
(6100, 5300)

That works on a long input, whose total stands out. But the total of two lines could be any small
number. So the *place* of each total is remembered, and `total_at` looks there in later printouts:

>>> totals[1].place.before
'Part #:'
>>> total_at(totals[1].place, "Day 7\nRead 2 lines\nPart 1: 5 (took 1 ms)\nPart 2: 4", lambda: 5)
'4'
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple

from more_itertools import last

_COLOUR_CODE = r"\x1b\[[0-9;?]*[A-Za-z]"
"""Matches a terminal's escape sequence, such as `ESC[32m` for green."""

_UNIT = r"(?:[mnuµμ]?s|m?secs?|(?:milli|micro|nano)?seconds?|millis|micros|nanos|[kmg]i?b|bytes|%)"
_WITH_UNIT = rf"[0-9][0-9.,]*+ ?{_UNIT}(?![a-z])"  # 3 ms, 0.4s, 12 KiB, 50%
_CLOCK_TIME = r"[0-9]++(?::[0-9][0-9.]*+){2,}"  # 0:00:01.5
_FRACTION = r"[0-9]++\.(?!0++\b)[0-9]++(?!e\+?[0-9])(?:e-[0-9]++)?"  # 0.25, but not 6.0 or 6.1e3
_CALLED_A_TIME = r"\b(?:took|time|elapsed|duration|runtime)\b[^0-9\n]{0,8}[0-9][0-9.,]*+"  # took 3
_MEASUREMENT = rf"(?i)(?<![0-9])(?:{_WITH_UNIT}|{_CLOCK_TIME}|{_FRACTION})|{_CALLED_A_TIME}"
"""Matches a time or a size, which is never a total."""

_MINUS = r"(?<![\w-])-"  # The sign of -17, but not the dash of day-7 or --7
_SCIENTIFIC = r"[0-9](?:\.[0-9]++[eE]\+?|[eE]\+)[0-9]{1,2}\b"  # 2.5e8, 1e+09
_IN_THOUSANDS = (
    r"(?<![0-9],)[0-9]{1,3}([,_'\u202f\u00a0])[0-9]{3}(?:\1[0-9]{3})*+(?![0-9])"  # 6,100 or 6_100
)
_WRITTEN_OUT = rf"(?:{_IN_THOUSANDS}|[0-9]++)(?:\.0++)?"  # 6100, 6,100 or 6100.0
_WHOLE_NUMBER = rf"(?<![0-9])(?:{_MINUS})?(?:{_SCIENTIFIC}|{_WRITTEN_OUT})|\b(?:NaN|nan)\b"
"""Matches a whole number as any language prints it; or NaN, which JavaScript gives for bad sums."""

_PART_LABEL = (
    r"(?i)(?<![a-z])(?:(?:part|star|task|p|pt|answer|solution|result|total|puzzle)"
    r"(?:[ _#.-]*+(?:(1|one)|2|two)"  # Part 1, p2, answer_one
    r"|[ _#.-]++(?:(a|i)|b|ii))"  # Part A, part II
    r"|(first|silver)|second|gold)\b"
)
"""Matches the name of a puzzle's part. Only the names of part 1 are in capturing groups."""
_ENDS_IN_LABEL_WORD = (
    r"(?i)(?:day|part|star|task|\bp|\bpt|puzzle|problem|code|aoc|year|player|euler)[ _#.-]*+$"
)
"""Matches the text before the number in `Day 7`, `Advent of Code 2023` or `Problem #54`."""
_STARTS_WITH_LABEL_END = r"[a-z]?(?:[.-][12])?[\])]? ?(?:[:=]|-+>)|[a-z]?[\]).] ++\w"
"""Matches the text after the first number in `7a: 6100`, `[7.1] -> 6100` or `1) 6100`."""
_LEADS_TO_ANSWER = (
    r"(?i)(?:\W|\b(?:answer|result|solution|total|winnings|sum|score|output|final|is|are|the)\b)*+"
)
"""Matches punctuation and the words that announce an answer, as in `: the total is `."""

_MAX_CHARACTERS_READ = 200_000
"""Only the end of a longer printout is read. The limits below keep long lines quick as well."""
_MAX_NUMBER_LENGTH = 30
_MAX_LABEL_NUMBER_LENGTH = 4
"""The longest number in a label is a year."""
_PART_LABEL_REACH = 200
"""How many characters at the start of a line are searched for the labels of parts."""
_LABEL_WORD_REACH = 20
"""How many characters before and after a number are searched for signs that it is a label."""
_MAX_CONTEXT_LENGTH = 80
"""How many of the characters that lead up to a number are remembered."""
_LAST_NUMBERS_SEARCHED = 10
"""How many of a printout's last numbers are searched for a total that isn't in its usual place."""


class NumberPlace(NamedTuple):
    """Where a number is printed, described in a way that holds from one input to the next."""

    before: str
    """The text that leads up to the number on its line, with `#` for each number in it."""
    ends_line: bool
    label: int | None = None
    """The index of the part that is named earlier on the line, which `before` may hide."""
    from_the_end: int = 0
    """How many later numbers agree in all of the above. It tells a final total from the running
    totals that are printed in the same way."""


class PrintedNumber(NamedTuple):
    """A number in a printout, with the clues to whether it is the answer to a part."""

    number: int | None
    """The value, or None for `NaN`."""
    place: NumberPlace
    part: int | None
    """The index of the part that is named earlier on the line, or else in a heading above."""
    follows_label: bool
    """Whether only words such as `answer` come between the part's label and the number."""

    @property
    def is_on_labelled_line(self) -> bool:
        """Whether a part is named earlier on the number's own line."""
        return self.place.label is not None

    @property
    def text(self) -> str:
        return "NaN" if self.number is None else str(self.number)

    def is_in(self, possible: range) -> bool:
        """Whether the number is among the `possible` totals. NaN never is."""
        # `None in possible` would compare None with each of the range's millions of members.
        return self.number is not None and self.number in possible


class _PartHeading(NamedTuple):
    """A line such as `--- Part Two ---`, which names a part for the numbers below it."""

    part: int | None = None
    """The index of the part, or None if no heading is in force."""
    text_since: str = ""
    """The start of what has been printed since the last line that named a part."""


def without_colours(output: str) -> str:
    """Returns a program's output without the escape sequences that colour it in a terminal."""
    return re.sub(_COLOUR_CODE, "", output)


def numbers_in(output: str) -> list[PrintedNumber]:
    """Returns a printout's whole numbers in order, except measurements and those in labels."""
    text = without_colours(output[-_MAX_CHARACTERS_READ:])
    text = re.sub(_MEASUREMENT, "#", text)  # Timings vary from run to run, and a place mustn't.
    numbers = []
    heading = _PartHeading()
    for line in map(str.strip, text.splitlines()):
        part_labels = list(re.finditer(_PART_LABEL, line[:_PART_LABEL_REACH]))
        on_this_line = list(_numbers_on_line(line, part_labels, heading))
        numbers += on_this_line
        if not part_labels:  # Any heading above stays in force.
            text_since = f"{heading.text_since} {line}"
            heading = _PartHeading(heading.part, text_since[:_MAX_CONTEXT_LENGTH])
        elif on_this_line:
            heading = _PartHeading()  # The part has its number, so the line heads nothing.
        else:
            heading = _PartHeading(_part_named_by(part_labels[-1]))
    return _with_places_counted_from_end(numbers)


def _numbers_on_line(
    line: str, part_labels: list[re.Match[str]], heading: _PartHeading
) -> Iterator[PrintedNumber]:
    """Yields the numbers of one line, given its labels of parts and the heading above it."""
    before = ""  # The line so far, with `#` for each number.
    previous_end = 0
    for match in re.finditer(_WHOLE_NUMBER, line):
        before = (before + line[previous_end : match.start()])[-_MAX_CONTEXT_LENGTH:]
        if len(match[0]) <= _MAX_NUMBER_LENGTH and not _belongs_to_label(match, part_labels):
            place = NumberPlace(" ".join(before.split()), ends_line=match.end() == len(line))
            yield _with_clues(match, place, part_labels, heading)
        before += "#"
        previous_end = match.end()


def _with_clues(
    number: re.Match[str],
    place: NumberPlace,
    part_labels: list[re.Match[str]],
    heading: _PartHeading,
) -> PrintedNumber:
    """Returns a matched number with its part: the last one named before it, or the heading's."""
    line = number.string
    earlier_labels = [label for label in part_labels if label.end() <= number.start()]
    part: int | None
    if earlier_labels:
        label = earlier_labels[-1]
        part = _part_named_by(label)
        place = place._replace(label=part)
        lead_in = line[label.end() : number.start()][-_MAX_CONTEXT_LENGTH:]
    else:
        part = heading.part
        lead_in = heading.text_since + line[: number.start()][-_MAX_CONTEXT_LENGTH:]
    return PrintedNumber(
        _whole_number_value(number[0]),
        place,
        part,
        follows_label=bool(re.fullmatch(_LEADS_TO_ANSWER, lead_in)),
    )


def _belongs_to_label(number: re.Match[str], part_labels: list[re.Match[str]]) -> bool:
    """Whether a matched number only labels something, as in `Day 7`, `Answer 1:` or `2) `."""
    if len(number[0]) > _MAX_LABEL_NUMBER_LENGTH or not number[0].isdigit():
        return False  # A label's number is short, and has no sign or separator.
    line = number.string
    before = line[max(number.start() - _LABEL_WORD_REACH, 0) : number.start()]
    after = line[number.end() : number.end() + _LABEL_WORD_REACH]
    if re.search(_ENDS_IN_LABEL_WORD, before) or re.match(_STARTS_WITH_LABEL_END, after):
        return True
    if not after:
        return False  # `Total 2` at the end of a line may give the total itself.
    return any(label.start() <= number.start() < label.end() for label in part_labels)


def _part_named_by(label: re.Match[str]) -> int:
    """Returns the index of the part that a match of `_PART_LABEL` names."""
    is_part_one = any(label.groups())
    return 0 if is_part_one else 1


def _whole_number_value(text: str) -> int | None:
    """Returns the value of a match of `_WHOLE_NUMBER`, or None for `NaN`."""
    if text.isalpha():
        return None
    without_separators = re.sub("[^0-9.eE+-]", "", text)
    return int(Decimal(without_separators))


def _with_places_counted_from_end(numbers: list[PrintedNumber]) -> list[PrintedNumber]:
    """Returns the numbers with `from_the_end` filled in, so that no two have the same place."""
    still_to_come = Counter(printed.place for printed in numbers)
    counted = []
    for printed in numbers:
        still_to_come[printed.place] -= 1
        place = printed.place._replace(from_the_end=still_to_come[printed.place])
        counted.append(printed._replace(place=place))
    return counted


def totals_by_part(
    numbers: list[PrintedNumber], right_totals: dict[int, int], possible: range
) -> dict[int | None, PrintedNumber]:
    """Returns the number that a program gives as its total for each part, by the part's index.

    A part that it doesn't answer is absent, and a total that could be any part's is under None.
    `possible` is the range in which even a wrong total should lie.

    The clues are used from the strongest down: a part's label, being a part's right total, and
    being a possible total.
    """
    has_several_parts = len(right_totals) > 1
    totals: dict[int | None, PrintedNumber] = {}
    if has_several_parts:
        for part, right_total in right_totals.items():
            under_label = [printed for printed in numbers if printed.part == part]
            total = _total_under_label(under_label, right_total, possible)
            if total:
                totals[part] = total
    unclaimed = [printed for printed in numbers if not _is_claimed(printed, totals)]
    for part, right_total in right_totals.items():
        right_numbers = [printed for printed in unclaimed if printed.number == right_total]
        if part not in totals and right_numbers:
            totals[part] = right_numbers[-1]
    unanswered_parts = [part for part in right_totals if part not in totals]
    wrong_totals = _other_possible_totals(unclaimed, totals, possible)
    # Wrong totals are matched to the unanswered parts in order, but only if there is one for each.
    # Any more may be running totals.
    if len(wrong_totals) == len(unanswered_parts):
        totals.update(zip(unanswered_parts, wrong_totals, strict=True))
    elif numbers and not totals:
        # With no better clue, the total is the last possible number, or else the very last.
        guess = last((printed for printed in numbers if printed.is_in(possible)), numbers[-1])
        has_known_part = has_several_parts and guess.is_on_labelled_line
        totals[guess.part if has_known_part else None] = guess
    return totals


def _total_under_label(
    numbers: list[PrintedNumber], right_total: int, possible: range
) -> PrintedNumber | None:
    """Returns the likeliest total among the numbers under one part's label, or None if none is.

    There may be several, such as the total of the puzzle's example before the real one.
    """
    announced = [printed for printed in numbers if printed.follows_label]
    likeliest_first = (
        [printed for printed in numbers if printed.number == right_total],
        [printed for printed in numbers if printed.is_in(possible)],
        [printed for printed in announced if printed.place.ends_line],
        [printed for printed in announced if printed.number in (0, None)],  # A stub, or NaN.
    )
    for candidates in likeliest_first:
        if candidates:
            return candidates[-1]
    return None


def _is_claimed(printed: PrintedNumber, totals: dict[int | None, PrintedNumber]) -> bool:
    """Whether a number can't be another part's total.

    It can't if it is one of the `totals` already, or if its line names a part that has its total.
    """
    return printed in totals.values() or (printed.is_on_labelled_line and printed.part in totals)


def _other_possible_totals(
    numbers: list[PrintedNumber], totals: dict[int | None, PrintedNumber], possible: range
) -> list[PrintedNumber]:
    """Returns the last printing of each value that is possible, and is not yet a part's total."""
    taken = {total.number for total in totals.values()}
    by_value = {
        printed.number: printed
        for printed in numbers
        if printed.is_in(possible) and printed.number not in taken
    }
    return list(by_value.values())


def total_at(
    place: NumberPlace | None, output: str, find_right_total: Callable[[], int]
) -> str | None:
    """Returns the total that a printout has at `place`, as text, or None if it has no total.

    A program may word its output differently for another input. So if nothing is at that place,
    the right total is accepted among the last few numbers, where it would hardly be by accident.
    A number on a line that names a part is not accepted, since it may be another part's total.
    `find_right_total` is called only for this search, since it must rank every hand.
    """
    numbers = numbers_in(output)
    for printed in numbers:
        if printed.place == place:
            return printed.text
    last_numbers = numbers[-_LAST_NUMBERS_SEARCHED:]
    unlabelled = [printed.number for printed in last_numbers if not printed.is_on_labelled_line]
    if not unlabelled:
        return None
    right_total = find_right_total()
    return str(right_total) if right_total in unlabelled else None
