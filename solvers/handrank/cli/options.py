"""The arguments and options of the commands. Both parsers are made from these records."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple, get_args

from handrank.api.solving import CommandLine
from handrank.errors import InputError
from handrank.showing.results import COURSE, CSV, HTML, JSON, TEXT


class Items(Enum):
    """What an option's value is a list of. Without quotes, a shell splits it into several words."""

    AMOUNTS = auto()
    DIGITS = auto()
    """The groups of digits in one amount, as in `12 500`."""
    BOARD = auto()
    DEAD_CARDS = auto()
    PARTS = auto()
    WORDS = auto()


class Option(NamedTuple):
    name: str
    """The library's keyword. An option's flag is the same, after `--`."""
    kind: Any
    """`bool`, `int`, `float`, `str`; a `list` of such, if it may be repeated; or its choices."""
    metavar: str
    help: str
    usual: str = ""
    """Its default, in words. The library's own applies when it isn't given."""
    is_required: bool = False
    for_library: Callable[[Any], object] | None = None
    """Turns its value into the library's, where the two differ."""
    items: Items | None = None

    @property
    def is_repeatable(self) -> bool:
        return self.kind is not self.item_kind

    @property
    def item_kind(self) -> Any:
        """The kind of one value. A plain `list` is of text."""
        return str if self.kind is list else next(iter(get_args(self.kind)), self.kind)

    @property
    def flag(self) -> str:
        return flag_of(self.name)


def flag_of(name: str) -> str:
    """The keyword `for_` is `--for`."""
    return f"--{name.rstrip('_')}"


def _argument(name: str, kind: type, metavar: str, help: str, **more: Any) -> Option:
    return Option(name, kind, metavar, help, is_required=True, **more)


def _paytable(name: str, purpose: str, usual: str = "") -> Option:
    text = f"{purpose}, from the best category down; or by name, as in 'flush=5'."
    return Option(name, str, "PAYOUTS", text, usual, items=Items.AMOUNTS)


def _amounts(name: str, help: str) -> Option:
    return Option(name, str, "AMOUNTS", help, items=Items.AMOUNTS)


def _amount(name: str, help: str) -> Option:
    return Option(name, str, "AMOUNT", help, items=Items.DIGITS)


def _one_part(parts: list[int]) -> int | None:
    """Returns the part that was asked for, or None for both."""
    if set(parts) == {1, 2}:
        return None
    if len(set(parts)) > 1:
        raise InputError(
            f"--part is {' and '.join(map(str, parts))}; expected one part, or 1 and 2"
        )
    return parts[0]


def _as_one_list(words: list[str]) -> str:
    """Joins amounts. Quoted ones such as `'120 500' '80 250'` stay apart, so their spaces show."""
    if any(" " in word for word in words):
        return "; ".join(word.rstrip(", ") for word in words)
    return " ".join(words)


def _one_argument(text: str) -> CommandLine:
    return CommandLine([text])


RULESET = _argument("ruleset", str, "RULESET", "A name from solve list, or a plugin's file.")
LINES = Option(
    "lines", list, "FILE | LINE", "A file, or - for standard input; or the lines themselves."
)
FORMAT = Option("format", (TEXT, JSON, CSV, HTML), "", "How to print the result.", TEXT)
FORMAT_OR_COURSE = FORMAT._replace(kind=(*FORMAT.kind, COURSE))
EXPLAIN = Option("explain", bool, "", "Show the working.")

BOARD = Option("board", list, "CARDS", "The board so far.", items=Items.BOARD)
DEAD = Option("dead", list, "CARDS", "Cards never to be dealt.", items=Items.DEAD_CARDS)
PART = Option(
    "part",
    list[int],
    "1|2",
    "Only this part: just its total.",
    for_library=_one_part,
    items=Items.PARTS,
)
PLAYERS = Option("players", int, "N", "How many hands.", "the game's")

TRIALS = Option("trials", int, "N", "Sample exactly this many deals.")
EXACT = Option("exact", bool, "", "Count every deal.")
MARGIN = Option(
    "margin",
    float,
    "POINTS",
    "Unless counting is quick, sample to this 95% margin.",
    usual="0.05",
    for_library=lambda points: points / 100,
)
SEED = Option("seed", int, "S", "Repeat the random cards of an earlier run.")
JOBS = Option("jobs", int, "N", "Threads to use.", "all cores")
EFFORT = TRIALS, EXACT, MARGIN, SEED, JOBS
CLUSTER = Option("cluster", str, "ADDRESS", "Run on this Dask scheduler's workers.")

PRIZES = _amounts("prizes", "A tournament's prizes, first place first.")
STAKES = (
    _amounts("stacks", "Each seat is all in with so many chips. Any more are not in the deal."),
    _amount("pot", "The chips in the middle that are in no stack."),
    _amounts("posted", "What each stack has put in. The first seat may call or fold."),
    _amount("call", "With --pot and no stacks: what the first seat must pay to stay in."),
    PRIZES,
)
STACKS = _argument("stacks", list, "STACKS", "Each player's chips.", for_library=_as_one_list)

PATHS = _argument("paths", list, "PATH...", "Files and folders; - for standard input.")
PLAYER = Option("player", str, "NAME", "Only this player's hands and totals.")

RANGE = _argument(
    "range", str, "RANGE", "Its text, @FILE, or - for standard input.", for_library=_one_argument
)
KEEP = Option(
    "keep", list, "WORDS", "Keep only the hands that fit any of these.", items=Items.WORDS
)
DROP = Option("drop", list, "WORDS", "Then remove those that fit any of these.", items=Items.WORDS)

HAND = _argument(
    "hand",
    list,
    "HAND",
    "The cards dealt to you.",
    for_library=lambda cards: _one_argument(" ".join(cards)),
)
CARDS = Option("cards", int, "N", "The size of a hand, if the game takes several.", "as dealt")
ODDS_PAYS = _paytable("pays", "Add the house edge of this paytable: to one")
PAYS = _paytable("pays", "A machine's payouts for one, or a table's to one", "the game's")
BONUS = _paytable("bonus", "A dealer's ante bonus: to one", "the game's")
DEALER = Option("dealer", str, "CARDS", "What the dealer shows.", items=Items.WORDS)
BETS = Option(
    "bets",
    str,
    "N,N",
    "The antes bet at each earlier decision.",
    "the least allowed",
    items=Items.AMOUNTS,
)
AGAINST = Option(
    "against",
    str,
    "HAND",
    "Play for equity against this hand, a range or random.",
    for_library=_one_argument,
    items=Items.WORDS,
)
DRAWS = Option("draws", int, "N", "How many times dice may be rolled again.", "1")
CHIPS = Option("chips", int, "N", "Your stack at the start.", "100")

FILE = _argument(
    "source",
    str,
    "FILE",
    "Bids or matchups; - for standard input.",
    for_library=_one_argument,
)
GOT = Option("got", int, "N", "Your total; for matchups, the first hand's wins.", is_required=True)
COMPLETE = Option("complete", bool, "", "Print only lines to add, which catch the rest.")
COMMAND = _argument(
    "command", list, "COMMAND", "After --. It gets a file for '{}', or else piped input."
)
INPUT = Option("input", str, "NAME", "The file that it opens. Yours stays as it is.")
TIMEOUT = Option("timeout", float, "SECONDS", "The limit on each run.", "10")
TEN = Option("ten", ("T", "0", "10"), "", "How it reads a poker ten.", "T")
PARTS = Option(
    "part", list[int], "1|2", "A part that is required. It may be given twice.", items=Items.PARTS
)
ON = Option("on", str, "FILE", "Run it on a copy of this file, and not on inputs of ours.")
LAYOUT = Option(
    "layout", ("course", "euler"), "", "How matchups are written.", "the one that works"
)
PROGRAMS = _argument("programs", list, "PROGRAM... [-- RUNNER...]", "The files to grade.")
RUNNER = Option("runner", list, "WORD", "The words that come before each program: all after --.")
FEEDBACK = Option("feedback", str, "FOLDER", "Write a report on each program here.")
LINE_COUNT = Option("lines", int, "N", "How many lines.", "1,000; or 200 in the course's layout")
ROSTER = Option("for_", str, "ROSTER", "A file of names. Each gets an input of its own.")
INTO = Option("into", str, "FOLDER", "Where to write those, and key.csv.")
NAME = _argument("name", str, "NAME", "Such as my_game.")
