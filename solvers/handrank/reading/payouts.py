"""Reads the text of a paytable, as a list of payouts or as rows that name their categories.

A payout is a bare number, or is odds as a casino prints them. Odds *to* one are won on top of the
stake, and odds *for* one include the stake. So `4 for 1` is `3 to 1`, which is also written `3:1`.

>>> [payout.converted(is_for_one=False) for payout in listed_payouts("40:1, 4 for 1, 3 to 2")]
[40, 3, 1.5]
>>> [(row.name, row.payout.text) for row in named_rows("3 of a kind.....30 to 1; Flush=4", [])]
[('3 of a kind', '30 to 1'), ('Flush', '4')]

`casino/paytables.py` matches the rows to a game's categories.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from handrank.errors import InputError, quoted
from handrank.reading.source import tidy
from handrank.rules.endings import plain_name

HOW_TO_WRITE = (
    "expected payouts from the best category down, as in 40-30-6 or '40:1, 30:1, 6:1', or by name:"
    " flush=5 or 'Flush 5 to 1'"
)
MAX_PAYTABLE_LENGTH = 10_000

_NUMBER = r"[0-9]{1,10}(?:\.[0-9]{1,6})?"  # `40`, or `1.5`.
_AMOUNT = rf"[1-9][0-9]{{0,2}}(?:,[0-9]{{3}}){{1,3}}(?![0-9])|{_NUMBER}"  # Also `1,000`.
_ODDS = rf"(?P<won>{_AMOUNT})(?P<link> ?: ?|[ -]?(?:to|for)[ -]?)(?P<staked>{_NUMBER}|one)"
"""Matches `3 to 2`, `3:2`, `40-to-1` or `4 for 1`."""
_ODDS_BY_WORD = {
    "even money": "1 to 1",
    "evens": "1 to 1",
    **dict.fromkeys(["push", "pushes"], "0 to 1"),
    **dict.fromkeys(["lose", "loses", "loss"], "0 for 1"),
}
_IN_WORDS = "|".join(_ODDS_BY_WORD)
_SHORT_ODDS = rf"(?P<short_won>{_AMOUNT})[-/](?P<short_staked>[12])"
"""Matches `4-1` or `3/2`, which are odds only after a name. Elsewhere they are lists."""
_PAYOUT_OF_ROW = rf"{_ODDS}|{_IN_WORDS}|{_SHORT_ODDS}|{_AMOUNT}"
_END_OF_ROW = r"""(?:["'*]*+\.?(?:[\s,;|})\]]++|$)(?:[/-] |and )?|/(?=[^\W\d]))"""
_HEADING = r"(?i)\W*+hands?\W++(?:pays?|payouts?|payoffs?|odds)\b"
"""Matches the headings of a printed table's columns: `Hand  Pays`."""

_THOUSANDS_MARKS = {
    "a space": r"[0-9] 0[0-9]{2}\b",  # 1 000
    "a full stop": r"\b[1-9][0-9]{0,2}\.[0-9]{2}0\b",  # 1.000, but not the plain fraction 1.125
}
_NEGATIVE_NUMBER = r"(?<![0-9.])-[0-9.]+"  # The `-30` of `40 -30`, but not of `40-30`.
_DASHED_LIST = r"[0-9.]+(?: ?- ?[0-9.]+)*"  # `40-30-6`, or `40 -30 -6`.
_SEPARATOR = r" ?[-,;/] ?| "  # Between the payouts of `40-30`, `40, 30`, `40/30` or `40 30`.
_SEPARATOR_OTHER_THAN_SLASH = r"[-,;]|[0-9] [0-9]"


class Payout(NamedTuple):
    """One payout, as a user gave it."""

    text: str
    value: float | Fraction
    """The number, or the ratio of the odds."""
    link: str = ""
    """`to` or `for`, for odds. A bare number has none, and is in the bet's own terms."""

    def converted(self, *, is_for_one: bool) -> float:
        """Returns the payout for one, or else to one."""
        if not isinstance(self.value, Fraction):
            return self.value
        to_one = self.value - 1 if self.link == "for" else self.value
        value = to_one + 1 if is_for_one else to_one
        if value < 0:
            raise InputError(
                f"{quoted(self.text)} doesn't return the stake; expected only the hands that do"
            )
        return int(value) if value.denominator == 1 else float(value)


class Row(NamedTuple):
    """A row of a paytable that names its category."""

    name: str
    payout: Payout
    is_printed: bool = False
    """Whether the row is as a casino prints it, and not a plain change such as `flush=5`."""


def has_names(text: str) -> bool:
    """Whether a paytable's text gives its rows by name. The slip in `40-x-6` is no name."""
    without_odds = re.sub(f"(?i){_ODDS}|{_IN_WORDS}", " 0", _plain_text(text))
    return bool(re.search(r"=|[^\W\d](?: ?:|(?!-[0-9])\W++[0-9])", without_odds))


def listed_payouts(text: str) -> list[Payout]:
    """Returns the payouts of a list, which must be all odds or all bare numbers."""
    text = " ".join(_plain_text(text).split())
    odds = list(re.finditer(f"(?i){_ODDS}|{_IN_WORDS}", text))
    if not odds:
        return _bare_payouts(text)
    others = re.sub(f"(?i)(?:{_ODDS}|{_IN_WORDS})(?: ?[,;/|] ?| - |-| |\\.?$)", "", text)
    if others:
        raise InputError(
            f"{quoted(others.strip())} is among odds; expected odds in every row, as in '40 to 1,"
            " 30 to 1', or in none"
        )
    return [read_payout(match[0]) for match in odds]


def _bare_payouts(text: str) -> list[Payout]:
    """Returns the payouts of a list such as `40-30-1.5`. Text with two readings is refused."""
    if re.search(r",[0-9]{3}\b", text):
        raise InputError(f"a comma here could mark thousands; {HOW_TO_WRITE}")
    # `40 -30 -6` has only dashes between its payouts, but `40 -30 6` has a minus sign.
    negative = re.search(_NEGATIVE_NUMBER, text)
    if negative and not re.fullmatch(_DASHED_LIST, text):
        raise InputError(f"{quoted(negative[0])} is negative; {HOW_TO_WRITE}")
    if "/" in text and re.search(_SEPARATOR_OTHER_THAN_SLASH, text):
        raise InputError(f"a slash here could be odds, as in 3/2; {HOW_TO_WRITE}")
    return [read_payout(word) for word in re.split(_SEPARATOR, text)]


def named_rows(text: str, category_names: Sequence[str]) -> list[Row]:
    """Returns the rows of text such as `flush=5, pair=1` or `Flush 4 to 1 Pair 1 to 1`.

    A name ends at the first payout after it. But the game's `category_names` are tried first, since
    one may have what looks like a payout in it, as `four aces with 2 to 4` does.
    """
    text = _plain_text(text)
    longest_first = sorted(category_names, key=len, reverse=True)
    names = [*map(_pattern_for_name, longest_first), r"[\W\d_]*+[^\W\d_].{0,80}?"]
    row_pattern = re.compile(
        rf"(?is)[\W_]*?(?P<name>{'|'.join(names)})(?P<leader>[\W_]*?(?:\bpays?\b[\W_]*?)?)"
        rf"(?<![^\W_])(?P<payout>{_PAYOUT_OF_ROW}){_END_OF_ROW}"
    )
    heading = re.match(_HEADING, text)
    position = heading.end() if heading else 0
    rows = []
    while re.search(r"[\w=]", text[position:]):
        match = row_pattern.match(text, position)
        if not match:
            raise _incomplete_row_error(text[position:])
        rows.append(_checked_row(match, category_names))
        position = match.end()
    return rows


def _pattern_for_name(name: str) -> str:
    """Returns a pattern for a category's name, with any spaces or dashes between its words."""
    return f"{re.escape(name)}|{'[ _-]+'.join(plain_name(name).split())}"


def _checked_row(match: re.Match[str], category_names: Sequence[str]) -> Row:
    """Returns a matched row, or refuses one that has more in it than a name and a payout."""
    name = match["name"]
    leader = match["leader"]
    # `Straight, Flush 4 to 1` is two rows, and not a straight flush.
    has_two_names = re.search(r"\w\W*[,;/&|\n]\W*\w", name)
    if has_two_names and name.lower() not in map(str.lower, category_names):
        raise _incomplete_row_error(name)
    if re.search(r"(?<![^ =:])-$", leader) and leader != "-":
        raise InputError(f"{quoted('-' + match['payout'])} is negative; {HOW_TO_WRITE}")
    # A sign of money makes a fixed prize, and a lone point may be a decimal one.
    if sign := re.search(r"[$€£] ?$|^[^.]*(\.)$", leader):
        raise _not_a_payout_error((sign[1] or sign[0]) + match["payout"])
    payout = read_payout(match["payout"])
    return Row(name, payout, is_printed=bool(payout.link) or not re.search("[=:]", leader))


def read_payout(text: str) -> Payout:
    """Returns one payout: a bare number, odds, or a word for odds such as `push`."""
    spelling = _ODDS_BY_WORD.get(text.lower(), text.lower())
    if re.fullmatch(_AMOUNT, spelling):
        number = spelling.replace(",", "")
        return Payout(text, float(number) if "." in number else int(number))
    odds = re.fullmatch(f"{_ODDS}|{_SHORT_ODDS}", spelling)
    if not odds:
        raise _not_a_payout_error(text)
    won = Fraction((odds["won"] or odds["short_won"]).replace(",", ""))
    staked = Fraction((odds["staked"] or odds["short_staked"]).replace("one", "1"))
    if not staked:
        raise _not_a_payout_error(text)
    return Payout(text, won / staked, link="for" if "for" in spelling else "to")


def _plain_text(text: str) -> str:
    """Returns the text with single spaces, and with its lines. Refuses doubtful thousands."""
    if len(text) > MAX_PAYTABLE_LENGTH:
        raise InputError(f"it is too long; expected at most {MAX_PAYTABLE_LENGTH:,} characters")
    text = "\n".join(" ".join(tidy(line).split()) for line in text.splitlines()).strip()
    for mark, pattern in _THOUSANDS_MARKS.items():
        if re.search(pattern, text):
            raise InputError(f"{mark} here could mark thousands; {HOW_TO_WRITE}")
    return text


def _not_a_payout_error(text: str) -> InputError:
    problem = f"{quoted(text)} is not a payout" if text else "a payout is missing"
    return InputError(f"{problem}; {HOW_TO_WRITE}")


def _incomplete_row_error(text: str) -> InputError:
    return InputError(
        f"{quoted(text)} is not a row; expected each category once, and then one payout, as in"
        " flush=5 or 'Flush 5 to 1'"
    )
