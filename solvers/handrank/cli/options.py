"""This module defines the commands' arguments and options, as records.

Both parsers read these: Typer, and the quicker one in `shortcut.py`. `commands.py` says which
command takes which. Where a command needs other help for an option, it makes its own copy with
`_replace`.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from handrank.api.command_support import CommandLine
from handrank.errors import InputError, quoted
from handrank.feedback import flag_of
from handrank.showing.results import COURSE, CSV, GRADESCOPE, HTML, JSON, TEXT


class ListOf(Enum):
    """What an option's value is a list of. Without quotes, a shell splits it into several words."""

    AMOUNTS = auto()
    DIGITS = auto()
    """The groups of digits in one amount, as in `12 500`."""
    BOARD_CARDS = auto()
    DEAD_CARDS = auto()
    PARTS = auto()
    """The parts of a puzzle: `1 2`."""
    WORDS = auto()
    """Any other text."""


class Option(NamedTuple):
    """An option of a command, or one of its positional arguments."""

    name: str
    """The keyword that the library's function takes. An option's flag is the same, after `--`."""
    kind: type
    """The type of one value: `str`, `int` or `float`; or `bool`, for a switch with no value."""
    metavar: str
    """What stands for the value in the help, as `N` does in `--trials N`."""
    help: str
    default_in_words: str = ""
    """The default, for the help alone. The library applies its own if the option isn't given."""
    choices: tuple[str, ...] = ()
    """The only values that are allowed, if there are just a few."""
    is_required: bool = False
    is_repeatable: bool = False
    """Whether there may be several values, which the library then gets as a list."""
    list_of: ListOf | None = None
    """What a single value lists, if it does, so that `grouping.py` can join its words."""
    to_library: Callable[[Any], object] | None = None
    """The function that turns the parsed value into the library's, where the two differ."""
    respell: Callable[[str], str] = str
    """The function that rewrites the typed text for the parsers, as `10k` becomes `10000`."""

    @property
    def flag(self) -> str:
        return flag_of(self.name)


def _argument(name: str, metavar: str, help: str, **details: Any) -> Option:
    """Returns a positional argument that must be given. `details` are more fields of `Option`."""
    return Option(name, str, metavar, help, is_required=True, **details)


def _choice(name: str, choices: tuple[str, ...], help: str, default_in_words: str) -> Option:
    """Returns an option that takes one of a few words. The help shows those as its metavar."""
    return Option(name, str, "", help, default_in_words, choices)


def _repeatable_list(name: str, metavar: str, help: str, list_of: ListOf) -> Option:
    """Returns an option that takes a list, and may be given again: `--dead 2c 3c --dead 4c`."""
    return Option(name, str, metavar, help, is_repeatable=True, list_of=list_of)


def _paytable(name: str, purpose: str, default_in_words: str = "") -> Option:
    """Returns an option that takes a list of payouts. Its help starts with `purpose`."""
    text = (
        f"{purpose}. List them from the best hand down, with dashes between; or change some by"
        " name, as in 'flush=5' or 'Flush 5 to 1'."
    )
    return Option(name, str, "PAYOUTS", text, default_in_words, list_of=ListOf.AMOUNTS)


def _amounts(name: str, help: str) -> Option:
    """Returns an option that takes several amounts, as in `--prizes 50 30 20`."""
    return Option(name, str, "AMOUNTS", help, list_of=ListOf.AMOUNTS)


def _amount(name: str, help: str) -> Option:
    """Returns an option that takes one amount, whose digits may be spaced: `--pot 12 500`."""
    return Option(name, str, "AMOUNT", help, list_of=ListOf.DIGITS)


def _held_range(name: str, help: str) -> Option:
    """Returns an option that takes a player and a range, and may be given for each player."""
    held_range = _repeatable_list(name, "'POSITION: RANGE'", help, ListOf.WORDS)
    return held_range._replace(to_library=CommandLine)


def _single_part(parts: list[int]) -> int | None:
    """Turns the values of `--part` into the library's: one part of a puzzle, or None for both."""
    if set(parts) == {1, 2}:
        return None
    if len(set(parts)) > 1:
        listed = " and ".join(map(str, parts))
        raise InputError(f"--part is {listed}; expected one part, or 1 and 2")
    return parts[0]


def _trials_in_digits(text: str) -> str:
    """Rewrites a number of trials in plain digits. Any other text is left for a parser to refuse.

    >>> [_trials_in_digits(text) for text in ("10,000", "10k", "2.5M", "1e6", "1.5")]
    ['10000', '10000', '2500000', '1000000', '1.5']
    """
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", text):
        return text.replace(",", "")
    if re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+", text):  # Typer would take `10.000` for 10.
        raise InputError(
            f"--trials: the full stop in {quoted(text)} could mark thousands, or decimals;"
            f" expected only digits, as in {text.replace('.', '')}"
        )
    scaled = re.fullmatch(r"([0-9]{1,18})(?:\.([0-9]+))?(k|m|e\+?[0-9]{1,2})", text.lower())
    if not scaled:
        return text
    whole, decimals, scale = scaled.groups("")
    zeros = {"k": 3, "m": 6}.get(scale) or int(scale[1:])
    return whole + decimals.ljust(zeros, "0") if len(decimals) <= zeros else text


def _as_command_line(text: str) -> CommandLine:
    """Marks text as typed at the command line, where it may name a file, or be `-` for a pipe."""
    return CommandLine([text])


# Most commands

RULESET = _argument("ruleset", "RULESET", "The game: a name from solve list, or your own .py file.")
LINES = Option(
    "lines",
    str,
    "FILE | LINE",
    "A file, or - for standard input; or its lines, each as one argument.",
    is_repeatable=True,
)
PLAYERS_HANDS = LINES._replace(
    metavar="HAND... | FILE",
    help="Each player's hole cards or range, such as AsKs, QQ+,AKs or 15%; or @FILE, for a range"
    " in a file. Or one file, with a player on each line.",
)
BOARD = _repeatable_list(
    "board", "CARDS", "The community cards so far, as in Jh9h4c.", ListOf.BOARD_CARDS
)
DEAD = _repeatable_list(
    "dead", "CARDS", "Cards that can't be dealt, such as folded or exposed ones.", ListOf.DEAD_CARDS
)
PART = Option(
    "part",
    int,
    "1|2",
    "Solve only this part of the puzzle, and print just its total.",
    is_repeatable=True,
    list_of=ListOf.PARTS,
    to_library=_single_part,
)
EXPLAIN = Option(
    "explain",
    bool,
    "",
    "Show how the result comes about: the tiebreaks, or each hand's outs and what it may make.",
)
FORMAT = _choice("format", (TEXT, JSON, CSV, HTML), "How to print the result.", TEXT)
FORMAT_OR_GRADESCOPE = FORMAT._replace(choices=(*FORMAT.choices, GRADESCOPE))
FORMAT_OR_COURSE = FORMAT._replace(choices=(*FORMAT.choices, COURSE))

# Counting and sampling

TRIALS = Option(
    "trials",
    int,
    "N",
    "Estimate from this many random deals, such as 10000 or 10k.",
    respell=_trials_in_digits,
)
EXACT = Option("exact", bool, "", "Count every possible deal, even if that is slow.")
MARGIN = Option(
    "margin",
    float,
    "POINTS",
    "If counting is slow, sample until each equity is within this many percentage points, with 95%"
    " confidence.",
    default_in_words="0.05",
    to_library=lambda points: points / 100,
)
SEED = Option("seed", int, "S", "A whole number. The same seed gives the same random cards.")
JOBS = Option("jobs", int, "N", "How many threads to use.", "one for each core")
EFFORT = (TRIALS, EXACT, MARGIN, SEED, JOBS)
CLUSTER = Option(
    "cluster", str, "ADDRESS", "Run on other machines, through the Dask scheduler at this address."
)

# Chips and prizes: the main job, and icm

PRIZES = _amounts(
    "prizes",
    "A tournament's prizes, first place first, as in 50,30,20. They are shared out by ICM.",
)
STAKES = (
    _amounts(
        "stacks",
        "Each player's chips, in order, as in 100,25,60. All are all in, and side pots are worked"
        " out. Any further stacks are players who are not in this hand.",
    ),
    _amount("pot", "What is already in the middle, such as antes and earlier streets' bets."),
    _amounts(
        "posted",
        "How much of each stack is already bet, such as the blinds. It then says whether the first"
        " player should call all in, or fold. For whether to shove, use solve pushfold.",
    ),
    _amount(
        "call",
        "Pot odds: what the first player must pay to call. Give --pot too, including the bet to be"
        " called, and no stacks.",
    ),
    PRIZES,
)
STACKS = LINES._replace(
    name="stacks",
    metavar="STACKS | FILE",
    help="Each player's chips, as in 5000,3000,1500; or with names, as in 'Ann: 5000' 'Bo: 3000'."
    " Or one file, or - for standard input, with a player on each line.",
)

# pushfold

PUSH_OR_FOLD = (
    _amounts(
        "stacks",
        "Each player's chips before posting, in the order of action. The last two are the small and"
        " the big blind.",
    )._replace(is_required=True),
    _amounts("blinds", "The small and the big blind, as in 100/200.")._replace(
        metavar="SMALL/BIG", default_in_words="0.5/1, for stacks in big blinds"
    ),
    _amount("ante", "The ante that every player pays."),
    _amount("big_blind_ante", "The ante that the big blind pays for the table."),
    PRIZES,
    _amounts("others", "With --prizes: the stacks of the players who aren't in the hand."),
    _amounts(
        "bounties", "With --prizes: the money for knocking out each player, or one amount for all."
    ),
    _held_range("shoves", "Hold a player to a range when first in, as in 'SB: 40%'."),
    _held_range("calls", "Hold a player to a range when facing an all-in, as in 'BB: TT+,AK'."),
)
STARTING_HAND = Option(
    "hand",
    str,
    "HAND",
    "Show what this hand, such as K7o, does and gains, in place of the grids. It may be a range.",
    list_of=ListOf.WORDS,
)

# narrow

RANGE = _argument(
    "range",
    "RANGE",
    "A range, such as QQ+,AKs or 15%; or @FILE, or - for standard input.",
    to_library=_as_command_line,
)
KEEP = _repeatable_list(
    "keep",
    "WORDS",
    "Keep only the combos that fit any of these, with commas between them.",
    ListOf.WORDS,
)
DROP = _repeatable_list(
    "drop", "WORDS", "Then remove the combos that fit any of these.", ListOf.WORDS
)

# review

PATHS = _argument(
    "paths",
    "PATH...",
    "Hand history files, or folders or zips of them; or - for standard input.",
    is_repeatable=True,
)
PLAYER = Option("player", str, "NAME", "Show only this player's hands and totals.")
HAND_ID = Option("hand", str, "ID", "Show only the hand with this number, street by street.")
RANGE_OF_PLAYER = _held_range(
    "range", "With --hand: value a player as a range, as in 'Bo: TT+,AK'."
)._replace(metavar="'NAME: RANGE'")

# web

PLUGINS = Option(
    "plugins",
    str,
    "PLUGIN...",
    "Your own games' .py files. The page follows each save.",
    is_repeatable=True,
)
PORT = Option("port", int, "N", "The port to serve on, where 0 is any free one.", "8752")
NO_BROWSER = Option("no_browser", bool, "", "Only print the address, and open no browser.")

# new and deal

NAME = _argument("name", "NAME", "The game's name, such as my_game.")
FIRST_TRY_OF_KIND = {
    "poker": "deal {file}",
    "puzzle": "{file} 'Q7Q72 140' '9J9A9 35'",
    "casino": "edge {file}",
}
"""The kinds of game that `solve new` can start, each with a command that shows it working."""
KIND = _choice(
    "kind",
    tuple(FIRST_TRY_OF_KIND),
    "A poker variant, a puzzle with two parts, or a casino table game.",
    "poker",
)
PLAYERS = Option("players", int, "N", "How many players to deal to.", "the game's usual number")

# odds, edge, advise and play

CARDS = Option(
    "cards", int, "N", "How many cards are in a hand, if the game allows a choice.", "as dealt"
)
ODDS_PAYS = _paytable("pays", "Also give the house edge of a bet with these payouts, to one")
PAYS = _paytable(
    "pays", "The payouts: for one coin in video poker, and to one at a table", "the game's own"
)
BONUS = _paytable("bonus", "The ante bonus's payouts, to one", "the game's own")
HAND = _argument(
    "hand",
    "HAND",
    "The cards dealt to you, as in AhKhQhJh9h.",
    is_repeatable=True,
    to_library=lambda cards: _as_command_line(" ".join(cards)),
)
DEALER = Option(
    "dealer",
    str,
    "CARDS",
    "The dealer's face-up cards, in a game that has any.",
    list_of=ListOf.WORDS,
)
BETS = Option(
    "bets",
    str,
    "N,N",
    "What you bet at each earlier decision of a table game, in antes; 0 is a check.",
    default_in_words="the least allowed",
    list_of=ListOf.AMOUNTS,
)
AGAINST = Option(
    "against",
    str,
    "HAND",
    "Rank the choices by their equity against this hand, a range or random.",
    list_of=ListOf.WORDS,
    to_library=_as_command_line,
)
DRAWS = Option("draws", int, "N", "In a dice game, how many more times you may roll.", "1")
CHIPS = Option("chips", int, "N", "How many chips you start with.", "100")

# diagnose and audit

FILE = _argument(
    "source",
    "FILE",
    "A file with a hand and its bid, or two hands, on each line; or - for standard input.",
    to_library=_as_command_line,
)
GOT = Option(
    "got",
    int,
    "N",
    "Your answer: the total, or how many lines the first hand wins.",
    is_required=True,
)
COMPLETE = Option(
    "complete",
    bool,
    "",
    "Print only the lines to add, so that the file catches every known mistake.",
)

# check and grade

COMMAND = _argument(
    "command",
    "COMMAND",
    "The command that runs your program, after --. The input is piped to it; or write '{}' where"
    " it takes the input file's path.",
    is_repeatable=True,
)
REQUIRED_PARTS = PART._replace(
    help="A part of the puzzle that must be answered; or 1,2 for both.", to_library=None
)
INPUT = Option(
    "input", str, "NAME", "The file that your program opens by name. Your own copy stays as it is."
)
ON = Option("on", str, "FILE", "Test on a copy of this input file, in place of generated inputs.")
LAYOUT = _choice(
    "layout",
    ("course", "euler"),
    "How two poker hands are written on a line: 'hand; hand' (course), or ten cards in a row, as"
    " in Project Euler 54.",
    "whichever the program reads",
)
TIMEOUT = Option("timeout", float, "SECONDS", "How long each run of a program may take.", "10")
TEN = _choice("ten", ("T", "0", "10"), "How a ten is written in poker hands.", "T")
PROGRAMS = _argument(
    "programs",
    "PROGRAM... [-- RUNNER...]",
    "A file, folder or zip for each student; or the class's zip from Canvas or Moodle.",
    is_repeatable=True,
)
RUNNER = Option(
    "runner",
    str,
    "WORD",
    "A word of the command that runs each program. It is simpler to put them all after --.",
    is_repeatable=True,
)
FEEDBACK = Option("feedback", str, "FOLDER", "Write a report for each student in this folder.")
FUNCTION = Option(
    "function",
    str,
    "NAME",
    "Call this function of a Python file with the input's text, in place of running the file.",
)
MAIN = Option("main", str, "FILE", "The file to run, where a student has several programs.")
CLASS_ROSTER = Option(
    "roster", str, "FILE", "The class's names, or its gradebook as CSV. It shows who is missing."
)
GRADEBOOK = Option("gradebook", str, "FILE", "Write a copy of the roster here, with the scores.")

# generate

LINE_COUNT = Option(
    "lines", int, "N", "How many lines an input has.", "1,000; or 200 in the course's layout"
)
ROSTER = Option(
    "for_", str, "ROSTER", "A file with a name on each line. Each student gets a different input."
)
INTO = Option(
    "into", str, "FOLDER", "The folder for those inputs, and for key.csv, which has the answers."
)
