"""This module defines each command: its help, its arguments and options, and what it calls.

Most commands just call the library's function of the same name. The *main job* is the command that
has no name of its own, and is asked for by a ruleset's: `solve holdem AsKs QdQc`.

`CommandLine` marks words as typed at the command line, where one may name a file, and where none at
all means piped input.
"""

import shlex
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import handrank
from handrank.api.command_support import CommandLine, find, write_new_ruleset
from handrank.cli import options
from handrank.cli.options import BOARD, DEAD, EXACT, EXPLAIN, FORMAT, LINES, RULESET, SEED, TRIALS
from handrank.cli.running import Command
from handrank.cli.terminal import is_input_a_terminal, write
from handrank.errors import InputError
from handrank.feedback import note
from handrank.showing.blocks import printable
from handrank.showing.results import COURSE, COURSE_TRIALS


def command_named(name: str) -> Command:
    """Returns the command for the first word after `solve`. Any other word means a ruleset."""
    return COMMANDS.get(name) or main_job(name)


def main_job(ruleset: str) -> Command:
    """Returns the command `solve RULESET`, for a ruleset as the user typed it.

    Its help is left empty. That depends on the game, so `typer_app.py` writes it when needed.
    """
    return Command(
        help="",
        call=partial(_solve, ruleset),
        arguments=(LINES,),
        options=(
            BOARD,
            DEAD,
            options.PART,
            EXPLAIN,
            options.FORMAT_OR_COURSE,
            *options.EFFORT,
            options.CLUSTER,
            *options.STAKES,
        ),
        call_takes_format=True,
    )


def example_command(ruleset: str) -> str:
    """Returns a command line that runs a ruleset's own example, quoted for a shell."""
    return shlex.join(["solve", ruleset, *find(ruleset).example.splitlines()])


def _solve(ruleset: str, output_format: str, lines: list[str] | None = None, **given: Any) -> Any:
    """Does the main job, on the `lines` that were typed, or else on piped input.

    `--format course` imitates the program that a C course sets its students. Like that program, it
    samples a fixed number of deals by default, and is `lenient` about a repeated card.
    """
    if not lines and is_input_a_terminal():
        example = example_command(ruleset)
        raise InputError(f"expected a file, piped input or hands, as in:\n{example}")
    is_course = output_format == COURSE
    if is_course and "trials" not in given and "exact" not in given:
        if "margin" in given:
            note("--format course ignores --margin; use --trials")
            del given["margin"]
        given["trials"] = COURSE_TRIALS
    return handrank.solve(ruleset, CommandLine(lines or [], lenient=is_course), **given)


def _library_function(name: str) -> Callable[..., object]:
    """Returns a function that calls `handrank.NAME`, whose code is imported only at that moment."""
    return lambda **given: getattr(handrank, name)(**given)


def _library_function_of_seats(name: str) -> Callable[..., object]:
    """Returns a function that calls `handrank.NAME` on *seats*: each player's cards or range.

    The seats are typed, or else piped. With neither, the function raises an error with an example.
    """

    def call(ruleset: str, lines: list[str] | None = None, **given: Any) -> object:
        if not lines and is_input_a_terminal():
            raise InputError(f"expected seats, as in:\nsolve {name} holdem QQ+,AKs 15%")
        return getattr(handrank, name)(ruleset, CommandLine(lines or []), **given)

    return call


def _announce_new_ruleset(path: Path) -> None:
    """Prints what `solve new` wrote, and a command with which to try it."""
    write([printable(f"Wrote {path}. Try it: solve deal {shlex.quote(str(path))}")])


def _set_up_play(**given: Any) -> object:
    """Returns the casino game, the chips and the seed that `play` starts with."""
    from handrank.api.betting import sit_down

    return sit_down(**given)


def _play(sitting: Any) -> None:
    """Plays at the terminal, from the `sitting` that `_set_up_play` returned."""
    from handrank.cli.playing import play_at_terminal

    play_at_terminal(sitting.casino_game, sitting.chips, sitting.seed)


def _help(text: str, *examples: str) -> str:
    """Returns a command's help, with examples below. The `\\b` stops Typer from wrapping those."""
    example_lines = "\n".join(f"Example: solve {example}" for example in examples)
    return f"{text}\n\n\b\n{example_lines}"


COMMANDS = {
    "study": Command(
        help=_help(
            "Break equities down by hand and by next card.\n\n"
            "A seat may be a hand, a range, or @FILE for a range that is in a file.",
            "study holdem QQ+,AKs 22+,AJs+,KQs --board Jh9h4c",
        ),
        call=_library_function_of_seats("study"),
        arguments=(RULESET, LINES),
        options=(BOARD, DEAD, FORMAT, *options.EFFORT),
    ),
    "narrow": Command(
        help=_help(
            "Keep the part of a range that fits the board.\n\n"
            "A word is a category, with + for better ones too; a pair or a draw that study lists;"
            " top pair+; or as in 'equity over 60'.",
            "narrow holdem 15% --board Kh9h6c --keep 'top pair+, flush draw'",
        ),
        call=_library_function("narrow"),
        arguments=(RULESET, options.RANGE),
        options=(
            BOARD,
            DEAD,
            options.KEEP,
            options.DROP,
            options.AGAINST._replace(help="The opponent, for a word about equity."),
            SEED,
            FORMAT,
        ),
    ),
    "flops": Command(
        help=_help("Find the equities on every flop.", "flops holdem QQ+,AK 22+,AJs+,KQs"),
        call=_library_function_of_seats("flops"),
        arguments=(RULESET, LINES),
        options=(DEAD, FORMAT, TRIALS, EXACT, SEED, options.JOBS),
    ),
    "icm": Command(
        help=_help(
            "Turn a tournament's stacks into expected prizes.",
            "icm 5000,3000,1500,500 --prizes 50,30,20",
        ),
        call=_library_function("icm"),
        arguments=(options.STACKS,),
        options=(options.PRIZES._replace(is_required=True), FORMAT),
    ),
    "review": Command(
        help=_help(
            "Find each player's winnings and luck, in hand histories.\n\n"
            "It reads the text of PokerStars and GGPoker, PHH and Open Hand History.",
            "review inputs/night.txt --player Ann",
        ),
        call=_library_function("review"),
        arguments=(options.PATHS,),
        options=(options.PLAYER, FORMAT),
    ),
    "list": Command(
        help="List the rulesets.",
        call=_library_function("list_rulesets"),
        options=(FORMAT,),
    ),
    "new": Command(
        help="Write NAME.py, a working ruleset to edit.",
        call=write_new_ruleset,
        arguments=(options.NAME,),
        show=_announce_new_ruleset,
    ),
    "deal": Command(
        help=_help("Shuffle, deal and judge one round.", "deal holdem --players 6"),
        call=_library_function("deal"),
        arguments=(RULESET,),
        options=(options.PLAYERS, SEED, EXPLAIN, options.FORMAT_OR_COURSE),
    ),
    "odds": Command(
        help=_help(
            "Count how often each category or score is dealt.", "odds threecard --pays 40-30-6-4-1"
        ),
        call=_library_function("odds"),
        arguments=(RULESET,),
        options=(options.ODDS_PAYS, options.CARDS, TRIALS, EXACT, SEED, FORMAT),
    ),
    "edge": Command(
        help=_help(
            "Find the house edge of a whole game, at best play.", "edge jacks-or-better --pays 8/5"
        ),
        call=_library_function("edge"),
        arguments=(RULESET,),
        options=(options.PAYS, options.BONUS, FORMAT),
    ),
    "advise": Command(
        help=_help(
            "Rank the ways to hold a hand, or to bet on it.\n\n"
            "Given more cards than a seat has, it ranks which to keep.",
            "advise jacks-or-better 'Ah Kh Qh Jh 9h'",
            "advise cribbage '5h 5d 6c Js Kd 2c'",
            "advise ultimate-holdem Th9h --board Kh6h2c",
        ),
        call=_library_function("advise"),
        arguments=(RULESET, options.HAND),
        options=(
            options.AGAINST,
            BOARD,
            options.DRAWS,
            options.PAYS,
            options.DEALER,
            options.BETS,
            TRIALS._replace(help="Sample this many deals for each."),
            EXACT,
            SEED,
            FORMAT,
        ),
    ),
    "play": Command(
        help=_help("Play for chips, with advice if you ask.", "play draw --chips 250"),
        call=_set_up_play,
        arguments=(RULESET,),
        options=(options.CHIPS, SEED),
        show=_play,
    ),
    "diagnose": Command(
        help=_help(
            "Find which mistake gives your wrong total.", "diagnose camel day7.txt --got 250000000"
        ),
        call=_library_function("diagnose"),
        arguments=(RULESET, options.FILE),
        options=(
            options.GOT,
            options.PART._replace(help="The part it answers.", default_in_words="either"),
            EXPLAIN._replace(help="Give the right total too."),
            FORMAT,
        ),
    ),
    "audit": Command(
        help=_help(
            "Find which mistakes your test file would miss.", "audit holdem tests.txt --complete"
        ),
        call=_library_function("audit"),
        arguments=(RULESET, options.FILE),
        options=(options.COMPLETE, FORMAT),
    ),
    "check": Command(
        help=_help(
            "Test your own program, and find what it gets wrong.\n\n"
            "For Camel Cards it gets bids, and prints the total of either part or both. Otherwise"
            " it gets matchups (hand; hand), and prints 1, 2 or tie for each, or a course's"
            " report; or it reads Project Euler's lines, and counts the first hand's wins.",
            "check camel -- python day7.py '{}'",
            "check camel --input input.txt -- python day7.py",
        ),
        call=_library_function("check"),
        arguments=(RULESET, options.COMMAND),
        options=(
            options.REQUIRED_PARTS._replace(default_in_words="each that it prints is checked"),
            options.INPUT,
            options.ON,
            options.LAYOUT,
            SEED,
            options.TIMEOUT,
            options.TEN,
            FORMAT,
        ),
    ),
    "grade": Command(
        help=_help(
            "Check a whole class's programs.\n\n"
            "Each runs in a folder of its own, but with your rights. With no RUNNER, its suffix"
            " says how it is run.",
            "grade camel class/* --feedback reports",
            "grade draw class/*.py -- python3.12",
        ),
        call=_library_function("grade"),
        arguments=(RULESET, options.PROGRAMS),
        options=(
            options.REQUIRED_PARTS._replace(default_in_words="all are"),
            options.FEEDBACK,
            options.RUNNER,
            options.LAYOUT,
            SEED,
            options.TIMEOUT,
            options.TEN,
            options.JOBS._replace(
                help="Programs to run at once.", default_in_words="one for each core"
            ),
            FORMAT,
        ),
        after_dashes=options.RUNNER,
    ),
    "generate": Command(
        help=_help(
            "Make inputs that hide no known mistake.",
            "generate camel --lines 200 > input.txt",
            "generate camel --for roster.txt --into inputs",
        ),
        call=_library_function("generate"),
        arguments=(RULESET,),
        options=(
            options.LINE_COUNT,
            SEED,
            options.LAYOUT._replace(default_in_words="course"),
            options.TEN._replace(help="How to write a poker ten."),
            options.ROSTER,
            options.INTO,
            FORMAT,
        ),
    ),
}
"""Every command but the main job. The registry lists these names too, so no plugin can take one."""

COMMANDS_BY_AUDIENCE = {
    "Commands for poker players": ("study", "narrow", "flops", "icm", "review"),
    "For casino players and game designers": ("odds", "edge", "advise", "play"),
    "For puzzle solvers and students": ("check", "diagnose", "audit"),
    "For teachers": ("grade", "generate"),
    "For inventors of games": ("list", "new", "deal"),
}
"""The sections of `solve --help`. Each command is in one."""
