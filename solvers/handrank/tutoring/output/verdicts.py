"""Finding who won each matchup, in what a program prints."""

import re

from handrank.tutoring.output.totals import without_colours

_BARE = re.compile(
    r"(?i)(?:[a-z]*+ ?#?[0-9]++ ?[:.)] ?|(?:winner|result) ?: ?)?"
    r"(?:(?:(?:hand|player) ?)?([12])(?: wins[!.]?)?|(?:tie|draw)[!.]?)"
)
_WHO = r"(?:(?:player|hand|p)[ _#]{0,2}(1|2|one|two)|(first|second|left|right)(?: hand| player)?)\b"
_NO_COUNT = r"\b(?![ :=]*+[0-9]++(?: (?:hands|games|times|rounds|of|out)\b|\W*+$|,))"
"""`Player 1 wins 376 hands` is a summary, and no verdict."""
_WINS = re.compile(
    rf"(?i)\b{_WHO} (?:\([^()]{{0,80}}\) )?(?:wins|won|beats|is (?:the winner|better)){_NO_COUNT}"
    rf"|\bwinner(?: is)?[ :=]++(?:the )?(?:{_WHO}|([12])\b)"
)
_TIES = re.compile(rf"(?i)(?:\b(?:tied?|split|chop(?:ped)?|push|a draw)|(?:^|: )draw){_NO_COUNT}")
_FIRST = "1", "one", "first", "left"
_COURSE = re.compile(r"ranking: *(\w+)\s+- 5 cards used for hand:(.*)")
_LONGEST_LINE = 300


def verdicts_in(output: str, count: int) -> str | None:
    """Returns a line for each of `count` matchups, with both hands' results if a course's report
    gives them. If it has some other number of verdicts, they can't be matched up."""
    output = without_colours(output)
    lines = [line.strip()[:_LONGEST_LINE] for line in output.splitlines()]
    hands = [f"{ranking} {' '.join(cards.split())}" for ranking, cards in _COURSE.findall(output)]
    for read in _bare_verdict, _verdict_in_sentence:
        verdicts = list(filter(None, map(read, lines)))
        if len(verdicts) in (count, count + 1):  # The last may be a count of the wins.
            if len(hands) == 2 * len(verdicts):
                verdicts = list(map("; ".join, zip(hands[::2], hands[1::2], verdicts, strict=True)))
            return "\n".join(verdicts[:count])
    return None


def _bare_verdict(line: str) -> str | None:
    return (found[1] or "tie") if (found := _BARE.fullmatch(line)) else None


def _verdict_in_sentence(line: str) -> str | None:
    if found := _WINS.search(line):
        return "1" if next(filter(None, found.groups())).lower() in _FIRST else "2"
    return "tie" if _TIES.search(line) else _bare_verdict(line)
