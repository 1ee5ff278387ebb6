"""This module defines the commands' arguments and options, as records.

Both parsers read these: Typer, and the quicker one in `shortcut.py`. `commands.py` says which
command takes which. Where a command needs other help for an option, it makes its own copy with
`_replace`.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from handrank.api.command_support import CommandLine
from handrank.errors import InputError
from handrank.showing.results import COURSE, CSV, HTML, JSON, TEXT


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

    @property
    def flag(self) -> str:
        return flag_of(self.name)


def flag_of(name: str) -> str:
    """Returns the flag for a library's keyword: `--seed` for `seed`, and `--for` for `for_`."""
    return f"--{name.rstrip('_')}"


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
    text = f"{purpose}, from the best category down; or by name, as in 'flush=5'."
    return Option(name, str, "PAYOUTS", text, default_in_words, list_of=ListOf.AMOUNTS)


def _amounts(name: str, help: str) -> Option:
    """Returns an option that takes several amounts, as in `--prizes 50 30 20`."""
    return Option(name, str, "AMOUNTS", help, list_of=ListOf.AMOUNTS)


def _amount(name: str, help: str) -> Option:
    """Returns an option that takes one amount, whose digits may be spaced: `--pot 12 500`."""
    return Option(name, str, "AMOUNT", help, list_of=ListOf.DIGITS)


def _single_part(parts: list[int]) -> int | None:
    """Turns the values of `--part` into the library's: one part of a puzzle, or None for both."""
    if set(parts) == {1, 2}:
        return None
    if len(set(parts)) > 1:
        listed = " and ".join(map(str, parts))
        raise InputError(f"--part is {listed}; expected one part, or 1 and 2")
    return parts[0]


def _join_amounts(words: list[str]) -> str:
    """Joins the stacks that were typed for `icm` into one text, for the library to read.

    A space within a quoted word may separate thousands, so semicolons then divide the words.

    >>> _join_amounts(["4200", "2600"]), _join_amounts(["120 500", "80 250"])
    ('4200 2600', '120 500; 80 250')
    """
    if any(" " in word for word in words):
        return "; ".join(word.rstrip(", ") for word in words)
    return " ".join(words)


def _as_command_line(text: str) -> CommandLine:
    """Marks text as typed at the command line, where it may name a file, or be `-` for a pipe."""
    return CommandLine([text])


# Most commands

RULESET = _argument("ruleset", "RULESET", "A name from solve list, or a plugin's file.")
LINES = Option(
    "lines",
    str,
    "FILE | LINE",
    "A file, or - for standard input; or the lines themselves.",
    is_repeatable=True,
)
BOARD = _repeatable_list("board", "CARDS", "The board so far.", ListOf.BOARD_CARDS)
DEAD = _repeatable_list("dead", "CARDS", "Cards never to be dealt.", ListOf.DEAD_CARDS)
PART = Option(
    "part",
    int,
    "1|2",
    "Only this part: just its total.",
    is_repeatable=True,
    list_of=ListOf.PARTS,
    to_library=_single_part,
)
EXPLAIN = Option("explain", bool, "", "Show the working.")
FORMAT = _choice("format", (TEXT, JSON, CSV, HTML), "How to print the result.", TEXT)
FORMAT_OR_COURSE = FORMAT._replace(choices=(*FORMAT.choices, COURSE))

# Counting and sampling

TRIALS = Option("trials", int, "N", "Sample exactly this many deals.")
EXACT = Option("exact", bool, "", "Count every deal.")
MARGIN = Option(
    "margin",
    float,
    "POINTS",
    "Unless counting is quick, sample to this 95% margin.",
    default_in_words="0.05",
    to_library=lambda points: points / 100,
)
SEED = Option("seed", int, "S", "Repeat the random cards of an earlier run.")
JOBS = Option("jobs", int, "N", "Threads to use.", "all cores")
EFFORT = (TRIALS, EXACT, MARGIN, SEED, JOBS)
CLUSTER = Option("cluster", str, "ADDRESS", "Run on this Dask scheduler's workers.")

# Chips and prizes: the main job, and icm

PRIZES = _amounts("prizes", "A tournament's prizes, first place first.")
STAKES = (
    _amounts("stacks", "Each seat is all in with so many chips. Any more are not in the deal."),
    _amount("pot", "The chips in the middle that are in no stack."),
    _amounts("posted", "What each stack has put in. The first seat may call or fold."),
    _amount("call", "With --pot and no stacks: what the first seat must pay to stay in."),
    PRIZES,
)
STACKS = _argument(
    "stacks", "STACKS", "Each player's chips.", is_repeatable=True, to_library=_join_amounts
)

# narrow

RANGE = _argument(
    "range", "RANGE", "Its text, @FILE, or - for standard input.", to_library=_as_command_line
)
KEEP = _repeatable_list("keep", "WORDS", "Keep only the hands that fit any of these.", ListOf.WORDS)
DROP = _repeatable_list("drop", "WORDS", "Then remove those that fit any of these.", ListOf.WORDS)

# review

PATHS = _argument(
    "paths", "PATH...", "Files and folders; - for standard input.", is_repeatable=True
)
PLAYER = Option("player", str, "NAME", "Only this player's hands and totals.")

# new and deal

NAME = _argument("name", "NAME", "Such as my_game.")
PLAYERS = Option("players", int, "N", "How many hands.", "the game's")

# odds, edge, advise and play

CARDS = Option("cards", int, "N", "The size of a hand, if the game takes several.", "as dealt")
ODDS_PAYS = _paytable("pays", "Add the house edge of this paytable: to one")
PAYS = _paytable("pays", "A machine's payouts for one, or a table's to one", "the game's")
BONUS = _paytable("bonus", "A dealer's ante bonus: to one", "the game's")
HAND = _argument(
    "hand",
    "HAND",
    "The cards dealt to you.",
    is_repeatable=True,
    to_library=lambda cards: _as_command_line(" ".join(cards)),
)
DEALER = Option("dealer", str, "CARDS", "What the dealer shows.", list_of=ListOf.WORDS)
BETS = Option(
    "bets",
    str,
    "N,N",
    "The antes bet at each earlier decision.",
    default_in_words="the least allowed",
    list_of=ListOf.AMOUNTS,
)
AGAINST = Option(
    "against",
    str,
    "HAND",
    "Play for equity against this hand, a range or random.",
    list_of=ListOf.WORDS,
    to_library=_as_command_line,
)
DRAWS = Option("draws", int, "N", "How many times dice may be rolled again.", "1")
CHIPS = Option("chips", int, "N", "Your stack at the start.", "100")

# diagnose and audit

FILE = _argument(
    "source", "FILE", "Bids or matchups; - for standard input.", to_library=_as_command_line
)
GOT = Option("got", int, "N", "Your total; for matchups, the first hand's wins.", is_required=True)
COMPLETE = Option("complete", bool, "", "Print only lines to add, which catch the rest.")

# check and grade

COMMAND = _argument(
    "command",
    "COMMAND",
    "After --. It gets a file for '{}', or else piped input.",
    is_repeatable=True,
)
REQUIRED_PARTS = PART._replace(
    help="A part that is required. It may be given twice.", to_library=None
)
INPUT = Option("input", str, "NAME", "The file that it opens. Yours stays as it is.")
ON = Option("on", str, "FILE", "Run it on a copy of this file, and not on inputs of ours.")
LAYOUT = _choice("layout", ("course", "euler"), "How matchups are written.", "the one that works")
TIMEOUT = Option("timeout", float, "SECONDS", "The limit on each run.", "10")
TEN = _choice("ten", ("T", "0", "10"), "How it reads a poker ten.", "T")
PROGRAMS = _argument(
    "programs", "PROGRAM... [-- RUNNER...]", "The files to grade.", is_repeatable=True
)
RUNNER = Option(
    "runner",
    str,
    "WORD",
    "The words that come before each program: all after --.",
    is_repeatable=True,
)
FEEDBACK = Option("feedback", str, "FOLDER", "Write a report on each program here.")

# generate

LINE_COUNT = Option("lines", int, "N", "How many lines.", "1,000; or 200 in the course's layout")
ROSTER = Option("for_", str, "ROSTER", "A file of names. Each gets an input of its own.")
INTO = Option("into", str, "FOLDER", "Where to write those, and key.csv.")
