"""This module defines each command: its help, its arguments and options, and what it calls.

Most commands just call the library's function of the same name. The *main job* is the command that
has no name of its own, and is asked for by a ruleset's: `solve holdem AsKs QdQc`.

`CommandLine` marks words as typed at the command line, where one may name a file, and where none at
all means piped input.
"""

import shlex
from collections.abc import Callable
from functools import partial
from typing import Any

import handrank
from handrank.api.command_support import CommandLine, find, write_new_ruleset
from handrank.cli import options
from handrank.cli.options import BOARD, DEAD, EXACT, EXPLAIN, FORMAT, LINES, RULESET, SEED, TRIALS
from handrank.cli.running import Command
from handrank.cli.terminal import is_input_a_terminal, tell, write
from handrank.errors import InputError
from handrank.feedback import note
from handrank.showing.blocks import printable
from handrank.showing.results import COURSE, COURSE_TRIALS, GRADESCOPE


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


def _check(output_format: str, **given: Any) -> Any:
    """Calls `handrank.check`; or for Gradescope, a variant that reports on every part."""
    if output_format != GRADESCOPE:
        return handrank.check(**given)
    from handrank.api.teaching import check_for_gradescope

    return check_for_gradescope(**given)


def _library_function(name: str) -> Callable[..., object]:
    """Returns a function that calls `handrank.NAME`, whose code is imported only at that moment."""
    return lambda **given: getattr(handrank, name)(**given)


def _library_function_of_seats(name: str) -> Callable[..., object]:
    """Returns a function that calls `handrank.NAME` on *seats*: each player's cards or range.

    The seats are typed, or else piped. With neither, the function raises an error with an example.
    """

    def call(ruleset: str, lines: list[str] | None = None, **given: Any) -> object:
        if not lines and is_input_a_terminal():
            example = f"solve {name} holdem QQ+,AKs 15%"
            raise InputError(f"expected each player's hand or range, as in:\n{example}")
        return getattr(handrank, name)(ruleset, CommandLine(lines or []), **given)

    return call


def _icm(stacks: list[str] | None = None, **given: Any) -> object:
    """Does the job of `solve icm`, on the `stacks` that were typed, or else on piped input."""
    if not stacks and is_input_a_terminal():
        example = "solve icm 5000,3000,1500 --prizes 70,30"
        raise InputError(f"expected each player's stack, as in:\n{example}")
    return handrank.icm(CommandLine(stacks or []), **given)


def _new_ruleset(name: str, kind: str = "poker") -> str:
    """Does the job of `solve new`. Returns what to tell the user: the file, and how to try it."""
    path = write_new_ruleset(name, kind)
    first_try = options.FIRST_TRY_OF_KIND[kind].format(file=shlex.quote(str(path)))
    return f"Wrote {path}. Try it: solve {first_try}"


def _set_up_play(**given: Any) -> object:
    """Returns the casino game, the chips and the seed that `play` starts with."""
    from handrank.api.betting import sit_down

    return sit_down(**given)


def _play(sitting: Any) -> None:
    """Plays at the terminal, from the `sitting` that `_set_up_play` returned."""
    from handrank.cli.playing import play_at_terminal

    play_at_terminal(sitting.casino_game, sitting.chips, sitting.seed)


def _start_server(**given: Any) -> object:
    """Returns the server of `solve web`, with its plugins loaded and its port open."""
    from handrank.web.server import PageServer

    opens_browser = not given.pop("no_browser", False)
    return PageServer(**given, opens_browser=opens_browser)


def _serve(server: Any) -> None:
    write([server.address])
    tell("The page is at that address. Press Ctrl-C to stop.")
    server.run()


def _help(text: str, *examples: str) -> str:
    """Returns a command's help, with examples below. The `\\b` stops Typer from wrapping those."""
    example_lines = "\n".join(f"Example: solve {example}" for example in examples)
    return f"{text}\n\n\b\n{example_lines}"


COMMANDS = {
    "web": Command(
        help=_help(
            "Open handrank in your browser, where you click ranges and cards.\n\n"
            "The page has equities, push or fold, hand histories, puzzles and casino games. It is"
            " served to this machine only, until you press Ctrl-C.",
            "web",
            "web mine.py --port 0",
        ),
        call=_start_server,
        arguments=(options.PLUGINS,),
        options=(options.PORT, options.NO_BROWSER),
        show=_serve,
    ),
    "study": Command(
        help=_help(
            "Show which hands of a range are ahead, and which cards help.\n\n"
            "It gives each player's equity by starting hand, by combo and after each next card, and"
            " how often they hold each made hand and draw. --format html makes a page with charts.",
            "study holdem QQ+,AKs 22+,AJs+,KQs --board Jh9h4c",
            "study holdem 'Hero: AsKs' 'Villain: @range.txt' --board Jh9h4c",
        ),
        call=_library_function_of_seats("study"),
        arguments=(RULESET, options.PLAYERS_HANDS),
        options=(BOARD, DEAD, FORMAT, *options.EFFORT),
    ),
    "narrow": Command(
        help=_help(
            "Keep the part of a range that fits the board.\n\n"
            "It prints what is left as a range, which you can save and use again as @FILE. The"
            " WORDS may be:\n\n"
            "\b\n"
            "  a made hand   pair, two pair, flush and so on; with + for that or better\n"
            "  a finer one   overpair, top pair, top pair top kicker (tptk), second pair,\n"
            "                weak pair, set, second pair+, top pair+, set+\n"
            "  a draw        flush draw (fd), nut flush draw (nfd), backdoor flush draw,\n"
            "                straight draw, open-ended (oesd), gutshot, wrap\n"
            "  no pair       overcards, air\n"
            "  an equity     equity over 60, equity under 35; these need --against\n"
            "  two at once   pair and flush draw\n"
            "  a share       gutshot:0.5, for half of the gutshots",
            "narrow holdem 15% --board Kh9h6c --keep 'top pair+, flush draw'",
            "narrow holdem 15% --board Kh9h6c --drop 'equity under 40' --against AK",
        ),
        call=_library_function("narrow"),
        arguments=(RULESET, options.RANGE),
        options=(
            BOARD,
            DEAD,
            options.KEEP,
            options.DROP,
            options.AGAINST._replace(
                help="The opponent's hand or range, for 'equity over' and 'equity under'."
            ),
            SEED,
            FORMAT,
        ),
    ),
    "flops": Command(
        help=_help(
            "Find each player's equity on every flop.\n\n"
            "It sums them up by texture, such as paired or monotone, and lists the best and worst"
            " flops, and how often each player flops each hand and draw. --format csv has a row"
            " for each flop.",
            "flops holdem QQ+,AK 22+,AJs+,KQs",
        ),
        call=_library_function_of_seats("flops"),
        arguments=(RULESET, options.PLAYERS_HANDS),
        options=(DEAD, FORMAT, TRIALS, EXACT, SEED, options.JOBS),
    ),
    "icm": Command(
        help=_help(
            "Find what a tournament's stacks are worth, by ICM and by a chip chop.\n\n"
            "Give every player who is left, and only the prizes that are still to be won.",
            "icm 5000,3000,1500,500 --prizes 50,30,20",
            "icm 'Ann: 6100' 'Bo: 3900' --prizes 70,30",
        ),
        call=_icm,
        arguments=(options.STACKS,),
        options=(options.PRIZES, FORMAT),
    ),
    "pushfold": Command(
        help=_help(
            "Find what to shove, and what to call a shove with.\n\n"
            "It finds the Nash equilibrium of a hand in which each player, in turn, folds or goes"
            " all in. With --prizes it goes by ICM. --hand, or --format html, shows what a"
            " hand gains.",
            "pushfold holdem --stacks 10,10",
            "pushfold holdem --stacks 10,10 --calls 'BB: TT+,AK' --hand 72o",
            "pushfold holdem --stacks 5000,2000 --blinds 100/200 --others 1500 --prizes 70,30",
        ),
        call=_library_function("pushfold"),
        arguments=(RULESET,),
        options=(
            *options.PUSH_OR_FOLD,
            options.PLAYER._replace(
                metavar="POSITION", help="Show all of this player's ranges, and no others."
            ),
            options.STARTING_HAND,
            SEED._replace(help="The seed for sampling all-ins of three.", default_in_words="0"),
            FORMAT,
        ),
    ),
    "review": Command(
        help=_help(
            "Find each player's winnings, all-in EV and figures, in hand histories.\n\n"
            "It reads PokerStars, GGPoker, PokerNow, Winamax, CoinPoker, Ignition and Bovada; and"
            " the PHH and Open Hand History formats. It also checks that each pot went to the right"
            " player. --hand shows one hand, street by street.",
            "review night.txt",
            "review histories/ --player Ann",
            "review night.txt --hand 3 --range 'Bo: TT+,AK'",
        ),
        call=_library_function("review"),
        arguments=(options.PATHS,),
        options=(options.PLAYER, options.HAND_ID, options.RANGE_OF_PLAYER, FORMAT),
    ),
    "list": Command(
        help=_help("List the rulesets: the built-in games, and any installed ones.", "list"),
        call=_library_function("list_rulesets"),
        options=(FORMAT,),
    ),
    "new": Command(
        help=_help(
            "Write NAME.py, a working game with comments, for you to edit.",
            "new my_game",
            "new my_puzzle --kind puzzle",
            "new my_table_game --kind casino",
        ),
        call=_new_ruleset,
        arguments=(options.NAME,),
        options=(options.KIND,),
        show=lambda message: write([printable(message)]),
    ),
    "deal": Command(
        help=_help("Deal one round at random, and show who wins.", "deal holdem --players 6"),
        call=_library_function("deal"),
        arguments=(RULESET,),
        options=(options.PLAYERS, SEED, EXPLAIN, options.FORMAT_OR_COURSE),
    ),
    "odds": Command(
        help=_help(
            "Count how often each kind of hand, or each score, is dealt.\n\n"
            "It counts hands as they are dealt, with no draw. With --pays, it also prices a bet on"
            " them, such as Pair Plus.",
            "odds holdem --cards 5",
            "odds threecard --pays 40-30-6-4-1",
        ),
        call=_library_function("odds"),
        arguments=(RULESET,),
        options=(options.ODDS_PAYS, options.CARDS, TRIALS, EXACT, SEED, FORMAT),
    ),
    "edge": Command(
        help=_help(
            "Find a casino game's exact house edge, with perfect play.\n\n"
            "The game is video poker, or a table game such as threecard or let-it-ride. In video"
            " poker, --pays 8/5 sets what a full house and a flush pay.",
            "edge threecard",
            "edge jacks-or-better --pays 8/5",
        ),
        call=_library_function("edge"),
        arguments=(RULESET,),
        options=(options.PAYS, options.BONUS, options.JOBS, options.CLUSTER, FORMAT),
    ),
    "advise": Command(
        help=_help(
            "Find which cards to hold, or whether to bet or fold.\n\n"
            "It lists your choices, best first, with the value of each. In a game with a draw, they"
            " are the cards to hold. Given more cards than a player keeps, as in cribbage, they are"
            " the cards to keep. In a casino's table game, they are the bets.",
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
            TRIALS._replace(help="Estimate each choice from this many random deals."),
            EXACT,
            SEED,
            FORMAT,
        ),
    ),
    "play": Command(
        help=_help(
            "Play a game for chips, with advice if you ask.\n\n"
            "The game is video poker, a casino's table game, or draw poker against the computer. At"
            " any question, type ? for advice, or q to leave.",
            "play draw --chips 250",
        ),
        call=_set_up_play,
        arguments=(RULESET,),
        options=(options.CHIPS, SEED),
        show=_play,
    ),
    "diagnose": Command(
        help=_help(
            "Find which mistake gives your wrong answer to a puzzle.\n\n"
            "It needs only your input file and your answer. It tries the known mistakes, and shows"
            " the lines that one gets wrong. The check command tests your program itself.",
            "diagnose camel day7.txt --got 250000000",
        ),
        call=_library_function("diagnose"),
        arguments=(RULESET, options.FILE),
        options=(
            options.GOT,
            options.PART._replace(
                help="The part of the puzzle that you answered.", default_in_words="either"
            ),
            EXPLAIN._replace(help="Also show the right answer."),
            FORMAT,
        ),
    ),
    "audit": Command(
        help=_help(
            "Find which mistakes your test file would miss.\n\n"
            "A file misses a known mistake if a program that makes it still gets every line right.",
            "audit holdem tests.txt",
            "audit holdem tests.txt --complete",
        ),
        call=_library_function("audit"),
        arguments=(RULESET, options.FILE),
        options=(options.COMPLETE, FORMAT),
    ),
    "check": Command(
        help=_help(
            "Test your own program, and find what it gets wrong.\n\n"
            "It runs your program, in any language, on generated inputs. If an answer is wrong, it"
            " shows a small input that fails, and names the mistake.\n\n"
            "For Camel Cards, your program reads hands with bids, and prints the total of either"
            " part or both. For poker, it reads lines of 'hand; hand', and prints 1, 2 or tie for"
            " each (or the report of Duke's C course); or it reads the lines of Project Euler 54,"
            " and prints how many the first hand wins.",
            "check camel -- python day7.py",
            "check camel -- python day7.py '{}'",
            "check camel --input input.txt -- python day7.py",
        ),
        call=_check,
        call_takes_format=True,
        arguments=(RULESET, options.COMMAND),
        options=(
            options.REQUIRED_PARTS._replace(default_in_words="each part that it prints is checked"),
            options.INPUT,
            options.ON,
            options.FUNCTION,
            options.LAYOUT,
            SEED,
            options.TIMEOUT,
            options.TEN,
            options.FORMAT_OR_GRADESCOPE,
        ),
    ),
    "grade": Command(
        help=_help(
            "Check every student's program, and list the results.\n\n"
            "Each is tested as by solve check. Its suffix, such as .py or .c, says how it is run,"
            " unless you give a command (RUNNER) after --.\n\n"
            "Each runs in a folder of its own, but with your rights: this is no sandbox.",
            "grade camel class/* --feedback reports",
            "grade camel submissions.zip --roster roster.csv --gradebook scores.csv",
            "grade camel class/*.py -- python -O",
        ),
        call=_library_function("grade"),
        arguments=(RULESET, options.PROGRAMS),
        options=(
            options.REQUIRED_PARTS._replace(default_in_words="every part must be"),
            options.FEEDBACK,
            options.CLASS_ROSTER,
            options.GRADEBOOK,
            options.MAIN,
            options.FUNCTION,
            options.RUNNER,
            options.LAYOUT,
            SEED,
            options.TIMEOUT,
            options.TEN,
            options.JOBS._replace(
                help="How many programs to run at once.", default_in_words="one for each core"
            ),
            FORMAT,
        ),
        after_dashes=options.RUNNER,
    ),
    "generate": Command(
        help=_help(
            "Make test inputs, or a different one for each student.\n\n"
            "Every known mistake gives a wrong answer on them.",
            "generate camel --lines 200 > input.txt",
            "generate camel --for roster.txt --into inputs",
        ),
        call=_library_function("generate"),
        arguments=(RULESET,),
        options=(
            options.LINE_COUNT,
            SEED,
            options.LAYOUT._replace(default_in_words="course"),
            options.TEN,
            options.ROSTER,
            options.INTO,
            FORMAT,
        ),
    ),
}
"""Every command but the main job. The registry lists these names too, so no plugin can take one."""

COMMANDS_BY_AUDIENCE = {
    "Commands for everyone": ("web",),
    "For poker players": ("study", "narrow", "flops", "icm", "pushfold", "review"),
    "For casino players and game designers": ("odds", "edge", "advise", "play"),
    "For puzzle solvers and students": ("check", "diagnose", "audit"),
    "For teachers": ("grade", "generate"),
    "For inventors of games": ("list", "new", "deal"),
}
"""The sections of `solve --help`. Each command is in one."""
