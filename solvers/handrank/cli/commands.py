"""Each command: its help, its arguments and options, and the function that it calls."""

import shlex
from collections.abc import Callable
from functools import partial
from typing import Any

import handrank
from handrank.api.games import find, write_template
from handrank.api.solving import CommandLine
from handrank.cli import options
from handrank.cli.options import BOARD, DEAD, EFFORT, EXPLAIN, FORMAT, LINES, PART, RULESET, SEED
from handrank.cli.running import Command, is_waiting_for_typing
from handrank.cli.terminal import write
from handrank.errors import InputError
from handrank.feedback import note
from handrank.showing.blocks import printable
from handrank.showing.results import COURSE, COURSE_TRIALS


def _library(name: str) -> Callable[..., object]:
    return lambda form, **given: getattr(handrank, name)(**given)


def _help(text: str, *examples: str) -> str:
    return f"{text}\n\n\b\n" + "\n".join(f"Example: solve {each}" for each in examples)


def _solve(ruleset: str, form: str, lines: list[str] | None = None, **given: Any) -> object:
    if is_waiting_for_typing(lines):
        raise InputError(f"expected a file, piped input or hands, as in:\n{example_of(ruleset)}")
    if form == COURSE and given.keys().isdisjoint(["trials", "exact"]):
        if given.pop("margin", None) is not None:
            note("--format course ignores --margin; use --trials")
        given["trials"] = COURSE_TRIALS
    return handrank.solve(ruleset, CommandLine(lines or [], lenient=form == COURSE), **given)


def _with_seats(
    name: str, form: str, ruleset: str, lines: list[str] | None = None, **given: Any
) -> object:
    if is_waiting_for_typing(lines):
        raise InputError(f"expected seats, as in:\nsolve {name} holdem QQ+,AKs 15%")
    return getattr(handrank, name)(ruleset, CommandLine(lines or []), **given)


def _write_template(form: str, name: str) -> str:
    return str(write_template(name))


def _announce(path: str, form: str) -> int:
    write([printable(f"Wrote {path}. Try it: solve deal {shlex.quote(path)}")])
    return 0


def _sit_down(form: str, **given: Any) -> object:
    from handrank.api.betting import sit_down

    return sit_down(**given)


def _play(sitting: Any, form: str) -> int:
    from handrank.cli.playing import play_at_terminal

    play_at_terminal(*sitting)
    return 0


def example_of(ruleset: str) -> str:
    return shlex.join(["solve", ruleset, *find(ruleset).example.splitlines()])


def main_job(ruleset: str) -> Command:
    """Returns `solve RULESET`, with no help. `ruleset` is as the user typed it."""
    flags = BOARD, DEAD, PART, EXPLAIN, options.FORMAT_OR_COURSE, *EFFORT, options.CLUSTER
    return Command("", partial(_solve, ruleset), (LINES,), (*flags, *options.STAKES))


COMMANDS = {
    "study": Command(
        _help(
            "Break equities down by hand and by next card.\n\n"
            "A seat may be a hand, a range, or @FILE for a range that is in a file.",
            "study holdem QQ+,AKs 22+,AJs+,KQs --board Jh9h4c",
        ),
        partial(_with_seats, "study"),
        (RULESET, LINES),
        (BOARD, DEAD, FORMAT, *EFFORT),
    ),
    "narrow": Command(
        _help(
            "Keep the part of a range that fits the board.\n\n"
            "A word is a category, with + for better ones too; a pair or a draw that study lists;"
            " top pair+; or as in 'equity over 60'.",
            "narrow holdem 15% --board Kh9h6c --keep 'top pair+, flush draw'",
        ),
        _library("narrow"),
        (RULESET, options.RANGE),
        (
            *(BOARD, DEAD, options.KEEP, options.DROP),
            options.AGAINST._replace(help="The opponent, for a word about equity."),
            *(SEED, FORMAT),
        ),
    ),
    "flops": Command(
        _help("Find the equities on every flop.", "flops holdem QQ+,AK 22+,AJs+,KQs"),
        partial(_with_seats, "flops"),
        (RULESET, LINES),
        (DEAD, FORMAT, options.TRIALS, options.EXACT, SEED, options.JOBS),
    ),
    "icm": Command(
        _help(
            "Turn a tournament's stacks into expected prizes.",
            "icm 5000,3000,1500,500 --prizes 50,30,20",
        ),
        _library("icm"),
        (options.STACKS,),
        (options.PRIZES._replace(is_required=True), FORMAT),
    ),
    "review": Command(
        _help(
            "Find each player's winnings and luck, in hand histories.\n\n"
            "It reads the text of PokerStars and GGPoker, PHH and Open Hand History.",
            "review inputs/night.txt --player Ann",
        ),
        _library("review"),
        (options.PATHS,),
        (options.PLAYER, FORMAT),
    ),
    "list": Command("List the rulesets.", _library("list_rulesets"), (), (FORMAT,)),
    "new": Command(
        "Write NAME.py, a working ruleset to edit.", _write_template, (options.NAME,), (), _announce
    ),
    "deal": Command(
        _help("Shuffle, deal and judge one round.", "deal holdem --players 6"),
        _library("deal"),
        (RULESET,),
        (options.PLAYERS, SEED, EXPLAIN, options.FORMAT_OR_COURSE),
    ),
    "odds": Command(
        _help(
            "Count how often each category or score is dealt.", "odds threecard --pays 40-30-6-4-1"
        ),
        _library("odds"),
        (RULESET,),
        (options.ODDS_PAYS, options.CARDS, options.TRIALS, options.EXACT, SEED, FORMAT),
    ),
    "edge": Command(
        _help(
            "Find the house edge of a whole game, at best play.", "edge jacks-or-better --pays 8/5"
        ),
        _library("edge"),
        (RULESET,),
        (options.PAYS, options.BONUS, FORMAT),
    ),
    "advise": Command(
        _help(
            "Rank the ways to hold a hand, or to bet on it.\n\n"
            "Given more cards than a seat has, it ranks which to keep.",
            "advise jacks-or-better 'Ah Kh Qh Jh 9h'",
            "advise cribbage '5h 5d 6c Js Kd 2c'",
            "advise ultimate-holdem Th9h --board Kh6h2c",
        ),
        _library("advise"),
        (RULESET, options.HAND),
        (
            *(options.AGAINST, BOARD, options.DRAWS, options.PAYS, options.DEALER, options.BETS),
            *(options.TRIALS._replace(help="Sample this many deals for each."), options.EXACT),
            *(SEED, FORMAT),
        ),
    ),
    "play": Command(
        _help("Play for chips, with advice if you ask.", "play draw --chips 250"),
        _sit_down,
        (RULESET,),
        (options.CHIPS, SEED),
        _play,
    ),
    "diagnose": Command(
        _help(
            "Find which mistake gives your wrong total.", "diagnose camel day7.txt --got 250000000"
        ),
        _library("diagnose"),
        (RULESET, options.FILE),
        (
            options.GOT,
            PART._replace(help="The part it answers.", usual="either"),
            EXPLAIN._replace(help="Give the right total too."),
            FORMAT,
        ),
    ),
    "audit": Command(
        _help(
            "Find which mistakes your test file would miss.", "audit holdem tests.txt --complete"
        ),
        _library("audit"),
        (RULESET, options.FILE),
        (options.COMPLETE, FORMAT),
    ),
    "check": Command(
        _help(
            "Test your own program, and find what it gets wrong.\n\n"
            "For Camel Cards it gets bids, and prints the total of either part or both. Otherwise"
            " it gets matchups (hand; hand), and prints 1, 2 or tie for each, or a course's"
            " report; or it reads Project Euler's lines, and counts the first hand's wins.",
            "check camel -- python day7.py '{}'",
            "check camel --input input.txt -- python day7.py",
        ),
        _library("check"),
        (RULESET, options.COMMAND),
        (
            options.PARTS._replace(usual="each that it prints is checked"),
            *(
                options.INPUT,
                options.ON,
                options.LAYOUT,
                SEED,
                options.TIMEOUT,
                options.TEN,
                FORMAT,
            ),
        ),
    ),
    "grade": Command(
        _help(
            "Check a whole class's programs.\n\n"
            "Each runs in a folder of its own, but with your rights. With no RUNNER, its suffix"
            " says how it is run.",
            "grade camel class/* --feedback reports",
            "grade draw class/*.py -- python3.12",
        ),
        _library("grade"),
        (RULESET, options.PROGRAMS),
        (
            options.PARTS._replace(usual="all are"),
            *(options.FEEDBACK, options.RUNNER, options.LAYOUT, SEED, options.TIMEOUT, options.TEN),
            options.JOBS._replace(help="Programs to run at once.", usual="one for each core"),
            FORMAT,
        ),
        after_dashes=options.RUNNER,
    ),
    "generate": Command(
        _help(
            "Make inputs that hide no known mistake.",
            "generate camel --lines 200 > input.txt",
            "generate camel --for roster.txt --into inputs",
        ),
        _library("generate"),
        (RULESET,),
        (
            *(options.LINE_COUNT, SEED, options.LAYOUT._replace(usual="course")),
            *(options.TEN._replace(help="How to write a poker ten."), options.ROSTER, options.INTO),
            FORMAT,
        ),
    ),
}
