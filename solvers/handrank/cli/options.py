"""The arguments and options of the commands. Both parsers are made from these records."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from handrank.api.solving import CommandLine
from handrank.showing.results import COURSE, CSV, HTML, JSON, TEXT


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
    return Option(name, str, "PAYOUTS", text, usual)


RULESET = _argument("ruleset", str, "RULESET", "A name from solve list, or a plugin's file.")
LINES = Option(
    "lines", list, "FILE | LINE", "A file, or - for standard input; or the lines themselves."
)
FORMAT = Option("format", (TEXT, JSON, CSV, HTML), "", "How to print the result.", TEXT)
FORMAT_OR_COURSE = FORMAT._replace(kind=(*FORMAT.kind, COURSE))
EXPLAIN = Option("explain", bool, "", "Show the working.")

BOARD = Option("board", list, "CARDS", "The board so far.")
DEAD = Option("dead", list, "CARDS", "Cards never to be dealt.")
PART = Option("part", int, "1|2", "Only this part: just its total.")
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

PRIZES = Option("prizes", str, "AMOUNTS", "A tournament's prizes, first place first.")
STAKES = (
    Option(
        "stacks",
        str,
        "AMOUNTS",
        "Each seat is all in with so many chips. Any more are not in the deal.",
    ),
    Option("pot", str, "AMOUNT", "The chips in the middle that are in no stack."),
    Option(
        "posted", str, "AMOUNTS", "What each stack has put in. The first seat may call or fold."
    ),
    Option(
        "call", str, "AMOUNT", "With --pot and no stacks: what the first seat must pay to stay in."
    ),
    PRIZES,
)
STACKS = _argument("stacks", list, "STACKS", "Each player's chips.", for_library=" ".join)

PATHS = _argument("paths", list, "PATH...", "Files and folders; - for standard input.")
PLAYER = Option("player", str, "NAME", "Only this player's hands and totals.")

RANGE = _argument(
    "range", str, "RANGE", "Its text, or @FILE.", for_library=lambda it: CommandLine([it])
)
KEEP = Option("keep", list, "WORDS", "Keep only the hands that fit any of these.")
DROP = Option("drop", list, "WORDS", "Then remove those that fit any of these.")

HAND = _argument("hand", list, "HAND", "The cards dealt to you.", for_library=" ".join)
ODDS_PAYS = _paytable("pays", "Add the house edge of this paytable: to one")
PAYS = _paytable("pays", "A machine's payouts for one, or a table's to one", "the game's")
BONUS = _paytable("bonus", "A dealer's ante bonus: to one", "the game's")
DEALER = Option("dealer", str, "CARDS", "What the dealer shows.")
BETS = Option("bets", str, "N,N", "The antes bet at each earlier decision.", "the least allowed")
AGAINST = Option("against", str, "HAND", "Play for equity against this hand, a range or random.")
DRAWS = Option("draws", int, "N", "How many times dice may be rolled again.", "1")
CHIPS = Option("chips", int, "N", "Your stack at the start.", "100")

FILE = _argument(
    "source",
    str,
    "FILE",
    "Bids or matchups; - for standard input.",
    for_library=lambda name: CommandLine([name]),
)
GOT = Option("got", int, "N", "Your total; for matchups, the first hand's wins.", is_required=True)
COMPLETE = Option("complete", bool, "", "Print only lines to add, which catch the rest.")
COMMAND = _argument(
    "command", list, "COMMAND", "After --. It gets a file for '{}', or else piped input."
)
INPUT = Option("input", str, "NAME", "The file that it opens. Yours stays as it is.")
TIMEOUT = Option("timeout", float, "SECONDS", "The limit on each run.", "10")
TEN = Option("ten", ("T", "0", "10"), "", "How it reads a poker ten.", "T")
PARTS = Option("part", list[int], "1|2", "A part that is required. It may be given twice.")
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
