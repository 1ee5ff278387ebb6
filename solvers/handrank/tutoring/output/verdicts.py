r"""This module finds who won each matchup, in whatever a program prints.

A *verdict* is `1`, `2` or `tie`. A program may print it bare, or in a sentence:

>>> printout = "Game 1: Player 2 wins with 1 pair\nGame 2: split pot\nPlayer 1 wins 0 hands"
>>> verdicts_in(printout, count=2)
'2\ntie'

Or it may print the *course's report*: the format that a programming course asks of its students,
and that `--format course` imitates. It gives each hand's ranking and five cards before the verdict.
"""

import re

from more_itertools import chunked

from handrank.tutoring.output.totals import without_colours

_MAX_LINE_LENGTH = 300
"""The rest of a longer line is ignored, which keeps the searches quick."""

_BARE_VERDICT = re.compile(
    r"(?i)(?:[a-z]*+ ?#?[0-9]++ ?[:.)] ?|(?:winner|result) ?: ?)?"  # "Game 3: ", "3) ", "Winner: "
    r"(?:(?:(?:hand|player) ?)?(?P<winner>[12])(?: wins[!.]?)?"  # "1", "Hand 2 wins!"
    r"|(?:tie|draw)[!.]?)"  # "Tie!"
)
_PLAYER = (
    r"(?:(?:player|hand|p)[ _#]{0,2}(1|2|one|two)"  # "Player 1", "hand two", "P2"
    r"|(first|second|left|right)(?: hand| player)?)\b"  # "first hand", "left"
)
_WORDS_FOR_FIRST_PLAYER = ("1", "one", "first", "left")
_NO_COUNT_FOLLOWS = r"\b(?![ :=]*+[0-9]++(?: (?:hands|games|times|rounds|of|out)\b|\W*+$|,))"
"""Rules out `Player 1 wins 376 hands` and `Ties: 4`, which are summaries and not verdicts."""
_WIN_IN_SENTENCE = re.compile(
    rf"(?i)\b{_PLAYER} (?:\([^()]{{0,80}}\) )?"  # "Player 1 ", "Player 1 (two pair) "
    rf"(?:wins|won|beats|is (?:the winner|better)){_NO_COUNT_FOLLOWS}"
    rf"|\bwinner(?: is)?[ :=]++(?:the )?(?:{_PLAYER}|([12])\b)"  # "winner is the first hand"
)
_TIE_IN_SENTENCE = re.compile(
    rf"(?i)(?:\b(?:tied?|split|chop(?:ped)?|push|a draw)|(?:^|: )draw){_NO_COUNT_FOLLOWS}"
)
"""Matches in `split pot`, `it's a draw` and `Game 2: draw`, but not in `five-card draw`."""
_HAND_IN_COURSE_REPORT = re.compile(r"ranking: *(\w+)\s+- 5 cards used for hand:(.*)")
"""Captures a hand's ranking, and the cards that the report's next line lists."""


def verdicts_in(output: str, count: int) -> str | None:
    """Returns the verdicts on `count` matchups, a line for each.

    If the output is a course's report, a line has both hands too: `HAND; HAND; VERDICT`. Returns
    None if there is some other number of verdicts, since they can't be matched with the input.
    """
    output = without_colours(output)
    verdicts = _find_verdicts(output, count)
    if verdicts is None:
        return None
    hands = _hands_in_course_report(output)
    is_course_report = len(hands) == 2 * len(verdicts)
    if is_course_report:
        verdicts = [
            f"{first}; {second}; {verdict}"
            for (first, second), verdict in zip(chunked(hands, 2), verdicts, strict=True)
        ]
    return "\n".join(verdicts[:count])  # An extra verdict is really a summary.


def _find_verdicts(output: str, count: int) -> list[str] | None:
    """Returns the output's verdicts if there are `count` of them or one more, and otherwise None.

    The extra one is allowed because a last line that counts the wins can look like a verdict. Bare
    verdicts are tried first, so that any sentences among them can't disturb the count.
    """
    lines = [line.strip()[:_MAX_LINE_LENGTH] for line in output.splitlines()]
    for read_verdict in (_bare_verdict, _verdict_in_any_form):
        verdicts = [verdict for verdict in map(read_verdict, lines) if verdict]
        if len(verdicts) in (count, count + 1):
            return verdicts
    return None


def _bare_verdict(line: str) -> str | None:
    """Returns the verdict of a line that has nothing else but a label, or None for other lines."""
    match = _BARE_VERDICT.fullmatch(line)
    if not match:
        return None
    return match["winner"] or "tie"


def _verdict_in_any_form(line: str) -> str | None:
    """Returns the verdict that a line gives, in a sentence or bare, or None if it gives none."""
    win = _WIN_IN_SENTENCE.search(line)
    if win:
        winner = next(group for group in win.groups() if group)  # Each wording has its own group.
        return "1" if winner.lower() in _WORDS_FOR_FIRST_PLAYER else "2"
    if _TIE_IN_SENTENCE.search(line):
        return "tie"
    return _bare_verdict(line)


def _hands_in_course_report(output: str) -> list[str]:
    """Returns each hand of a course's report as its ranking and cards, with single spaces."""
    return [
        f"{ranking} {' '.join(cards.split())}"
        for ranking, cards in _HAND_IN_COURSE_REPORT.findall(output)
    ]
